"""Vue's components: their markup, their props and their options."""

CART = """
#- package.json
{"dependencies": {"vue": "3"}}
#- cart.ts
export class Cart { «def»total() {} }
export class Other { total() {} }
"""


def test_markup_has_scopes_and_types(project):
    project(f"""{CART}
#- Till.vue
<script setup lang="ts">
import {{ ref }} from "vue";
import {{ Cart, Other }} from "./cart";
const carts = ref<Cart[]>([]), each = new Other();
defineProps<{{ first: Cart }}>();
</script>
<template>
  <li
    v-for="(each, at) in carts"
    :title="each.«typed»total()"
  ><br><li>{{{{ each.«typed»total() > 1 }}}}</li></li>
  {{{{ each.«none»total() }}}}
  <b @click="first.«typed»total(); go()">«none»total</b>
  <Rows #row="{{ each }}">{{{{ each.«name-only»total() }}}}</Rows>
</template>
""").assert_references()


def test_attributes_use_props(project):
    project("""
        #- Row.vue
        <script setup lang="ts">
        defineProps<{ «def»maxItems: number }>();
        </script>
        <template>{{ «typed»maxItems }}</template>
        #- Cell.vue
        <script setup>
        defineProps({ maxItems: Number });
        </script>
        #- Page.vue
        <script setup>
        import Row from "./Row.vue";
        import Cell from "./Cell.vue";
        </script>
        <template>
          <row «typed»max-items="1" />
          <Row
            :«typed»maxItems="2" />
          <Cell :«none»maxItems="3" />
        </template>
    """).assert_references()


def test_options_make_the_instance(project):
    project("""
        #- sizes.js
        export default { computed: { «def»width() { return 1; } } };
        #- Box.vue
        <template><p :style="«typed»width" /></template>
        <script>
        import sizes from "./sizes";
        export default {
          mixins: [sizes],
          methods: { grow() { return this.«typed»width; } },
        };
        </script>
        #- Bar.vue
        <template>{{ «none»width }}</template>
        <script>export default { data: () => ({ width: 2 }) };</script>
        #- Loose.vue
        <template>{{ «name-only»width }}</template>
    """).assert_references()


def test_a_prop_that_is_only_checked_has_no_type(project):
    project(f"""{CART}
#- Till.vue
<script setup>
const props = defineProps({{ cart: Object }});
props.cart.«name-only»total();
</script>
""").assert_references()


def test_nuxt_imports_unasked(project):
    shop = project("""
        #- package.json
        {"devDependencies": {"nuxt": "3"}}
        #- nuxt.config.ts
        #- composables/money.ts
        export function «def»useMoney() {}
        #- components/base/Button.vue
        <template><b /></template>
        #- pages/carts/[id].vue
        <script setup>«convention»useMoney()</script>
        <template>
          <BaseButton />
          <base-button />
        </template>
    """)
    shop.assert_references()
    uses = shop.everything("find_references", at="components/base/Button.vue:1")
    assert [(each["line"], each["confidence"]) for each in uses] == [(3, "convention"), (4, "convention")]
    assert shop.call("search_code", query="GET /carts/7")["results"][0]["path"] == "pages/carts/[id].vue"


def test_props_may_be_a_list_of_names(project):
    project("""
        #- Row.vue
        <template>{{ «typed»size }}</template>
        <script>export default { props: ["«def»size"] };</script>
        #- Page.vue
        <template><Row :«typed»size="1" /></template>
        <script>import Row from "./Row.vue";</script>
    """).assert_references()


def test_a_name_means_what_a_composable_gives_and_not_each_copy_of_it(project):
    p = project("""
        #- toaster.ts
        export const useToaster = () => {
          return { toast: window.alert.bind(window) }
        }
        #- Page.vue
        <script setup lang="ts">
        import { useToaster } from "./toaster"
        const { toast } = useToaster()
        </script>
    """)
    assert p.call("find_references", symbol="toast")["target"]["path"] == "toaster.ts"


def test_watchers_styles_and_terse_attributes_name_members(project):
    project("""
        #- Search.vue
        <script>
        export default {
          data() { return { «def»maxSize: 1 } },
          watch: {
            '«typed»maxSize.length': 'run',
          },
        }
        </script>
        <template>
          <p :[«typed»maxSize]="1" />
          <p :title=«typed»maxSize />
          <Row :«typed»max-size />
        </template>
        <style>
        p { width: v-bind(«typed»maxSize); height: v-bind('1 + 2') }
        .«none»maxSize { color: red }
        </style>
    """).assert_references()
