"""Strings in scripts that name the keys of translations."""


def test_a_string_names_a_key(project):
    project("""
        #- package.json
        {"dependencies": {"next-intl": "4"}}
        #- messages/en.json
        {"Cart": {
          "«def»title": "Your cart"
        }, "Blog": {
          "title": "News"
        }}
        #- src/cart.tsx
        import { useTranslations } from "next-intl";
        export const LABELS = { heading: "Cart.«convention»title" };
        export function Cart() {
          const t = useTranslations("Cart");
          return t("«convention»title");
        }
        t("Blog.«none»title");
        sortBy("«none»title");
    """).assert_references()


def test_one_text_takes_in_another(project):
    project("""
        #- package.json
        {"dependencies": {"i18next": "1"}}
        #- locales/en.json
        {"cart": {"«def»empty": "Nothing"},
         "nested": "So: $t(cart.«convention»empty)",
         "linked": "@:cart.«convention»empty",
         "plain": "The cart is «none»empty"}
    """).assert_references()
