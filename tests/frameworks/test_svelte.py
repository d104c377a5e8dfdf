"""Svelte's components: their blocks, their props and their stores."""


def test_blocks_and_stores_carry_types(project):
    project("""
        #- package.json
        {"devDependencies": {"svelte": "5"}}
        #- cart.ts
        import { writable } from "svelte/store";
        export class Cart { «def»total() {} }
        export class Other { total() {} }
        export const carts = writable<Cart[]>([]);
        carts.update((all) => all.filter((each) => each.«typed»total()));
        #- Till.svelte
        <script lang="ts">
          import { Cart, Other, carts } from "./cart";
          let each = $state(new Other());
          const load = async () => new Cart();
        </script>
        {#each $carts as each, at (at)}
          <p title="it's {each.«typed»total()}" on:click={() => { each.«typed»total() }}>«none»total</p>
          {@const same = each}
          {same.«typed»total()}
        {:else}
          {each.«none»total()}
        {/each}
        {#await load() then cart}{cart.«typed»total()}{/await}
        {#snippet row(cart: Other)}{cart.«none»total()}{/snippet}
    """).assert_references()


def test_attributes_use_props(project):
    typed = "let { size }: {\n«def»size: number } = $props();"
    for script in ("export let «def»size = 1;", "let { «def»size } = $props();", typed):
        shop = project(f"""
#- Row.svelte
<script lang="ts">{script}</script>
#- Page.svelte
<script>import Row from "./Row.svelte";</script>
<Row size={{1}} />
<input size={{2}} />
""")
        target = next(each for each in shop.markers if each.label == "def")
        uses = shop.everything("find_references", symbol="size", at=target.at, path="Page.svelte")
        assert [(each["line"], each["confidence"] != "name-only") for each in uses] == [(2, True)]
