"""What Pinia's and Zustand's stores hand out."""

PACKAGE = '#- package.json\n{"dependencies": {"pinia": "2", "vue": "3", "zustand": "5"}}\n'


def test_a_store_with_options(project):
    project(f"""{PACKAGE}
#- basket.js
import {{ defineStore, storeToRefs }} from "pinia";
export const useBasket = defineStore("basket", {{
  state: () => ({{ «def»lines: [] }}),
  getters: {{ size: (state) => state.«typed»lines.length }},
  actions: {{ clear() {{ this.«typed»lines = []; }} }},
}});
const useNotes = defineStore("notes", {{ state: () => ({{ lines: [] }}) }});
useBasket().«typed»lines;
const {{ «typed»lines }} = storeToRefs(useBasket());
useNotes().«none»lines;
""").assert_references()


def test_a_store_with_a_setup_function_unwraps_its_refs(project):
    project(f"""{PACKAGE}
#- basket.ts
import {{ defineStore }} from "pinia";
import {{ ref }} from "vue";
class Cart {{ «def»total() {{}} }}
export const useBasket = defineStore("basket", () => {{
  const cart = ref(new Cart());
  return {{ cart }};
}});
useBasket().cart.«typed»total();
""").assert_references()


def test_a_hook_holds_its_type_argument(project):
    project(f"""{PACKAGE}
#- bears.ts
import {{ create }} from "zustand";
import {{ persist }} from "zustand/middleware";
interface Den {{ «def»bears: number; add(): void }}
const useDen = create<Den>()(persist((set, get) => ({{
  «typed»bears: 0,
  add() {{
    set((state) => ({{ ...state, add: state.«typed»bears }}));
    set({{ «typed»bears: 1 }});
    get().«typed»bears;
  }},
}}), {{ name: "den" }}));
useDen((state) => state.«typed»bears);
useDen.getState().«typed»bears;
""").assert_references()


def test_a_hook_holds_what_its_creator_returns(project):
    project(f"""{PACKAGE}
#- bears.js
import {{ create }} from "zustand";
const useDen = create((set) => ({{ «def»feed() {{}} }}));
export function Cub() {{
  const feed = useDen((state) => state.«typed»feed);
  useDen().«typed»feed();
}}
""").assert_references()


def test_pinia_s_patches_and_helpers_name_its_state(project):
    project("""
        #- store.js
        import {defineStore, mapState} from 'pinia'
        const useCart = defineStore('cart', {state: () => ({«def»count: 0})})
        useCart().$patch({«typed»count: 1})
        useCart().$patch((state) => { state.«typed»count = 2 })
        mapState(useCart, ['«convention»count'])
        mapState(useCart, {mine: '«convention»count'})
        other(useCart, ['«none»count'])
    """).assert_references()


def test_an_update_names_the_members_of_an_untyped_zustand_state(project):
    project("""
        #- store.js
        import {create} from 'zustand'
        const useCart = create((set) => ({
          «def»count: 0,
          clear() { set({«typed»count: 0}) },
        }))
        useCart.setState({«typed»count: 1})
    """).assert_references()
