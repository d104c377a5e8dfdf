"""What elements pass flows into the props of untyped components. It confirms uses, and sets none aside."""


def test_props_carry_their_types_into_components(project):
    project("""
        #- package.json
        {"dependencies":{"react":"18"}}
        #- cart.js
        export class Cart { «def»total() {} }
        export class Till { total() {} }
        #- rows.jsx
        import React, {memo, forwardRef, Component} from 'react'
        export function Row({cart}) { return cart.«typed»total() }
        export const Arrow = (props) => props.cart.«typed»total()
        export const Renamed = ({cart: c = null, ...rest}) => <Inner basket={c} {...rest} />
        function Inner({basket, other}) {
          basket.«typed»total()
          other.«typed»total()
        }
        export const Memo = memo(function Memo({cart}) { return cart.«typed»total() })
        export const Memo2 = React.memo(({cart}) => cart.«typed»total())
        export const Ref = forwardRef(({cart}, ref) => cart.«typed»total())
        export class Old extends Component { render() { return this.props.cart.«typed»total() } }
        export function List({carts}) { return carts.map(c => c.«typed»total()) }
        export function Other({cart}) { return cart.«name-only»total() }
        export function Spread({cart}) { return cart.«typed»total() }
        export function Ns({cart}) { return cart.«typed»total() }
        #- def.jsx
        import {memo} from 'react'
        function Def({cart}) { return cart.«typed»total() }
        export default memo(Def)
        #- app.jsx
        import {useState} from 'react'
        import {Cart, Till} from './cart'
        import * as R from './rows'
        import Def from './def'
        import {Row, Arrow, Renamed, Memo, Memo2, Ref, Old, List, Other, Spread} from './rows'
        export function App() {
          const [cart] = useState(new Cart())
          const all = {cart}
          return <div><Row cart={cart}/><Arrow cart={cart}>x</Arrow><Renamed cart={cart} other={cart}/>
          <Memo cart={cart}/><Memo2 cart={cart}/><Ref cart={cart}/><Old cart={cart}/><List carts={[cart]}/>
          <Other cart={new Till()} x={cart}/><Spread {...all}/><R.Ns cart={cart}/><Def cart={cart}/></div>
        }
    """).assert_references()
