import { readText, writeFiles } from '@epiphany/test-kit';

// A tiny project for the page to show.

export const CART = 'src/cart/cart.js';

const cart = `export function cartTotal(items) {
  const subtotal = items.reduce((sum, item) => sum + item.price * item.count, 0);
  return Math.round(subtotal * 100) / 100;
}
`;

const checkout = `import { cartTotal } from '../cart/cart.js';

export function checkout(items, payments) {
  return payments.charge(cartTotal(items));
}
`;

export const sources = { [CART]: cart, 'src/checkout/checkout.js': checkout };

export const graphs = {
  architecture: {
    nodes: [
      {
        id: 'cart',
        title: 'Cart',
        purpose: 'Adds up what is bought.',
        mechanism: 'It rounds once, at the end.',
        code_refs: [{ path: CART, start_line: 1, end_line: 4 }],
      },
      {
        id: 'checkout',
        title: 'Checkout',
        code_refs: [{ path: 'src/checkout/checkout.js', start_line: 3, end_line: 5 }],
      },
    ],
    edges: [{ id: 'uses-cart', source_id: 'checkout', target_id: 'cart', kind: 'imports' }],
  },
  dataflow: { nodes: [{ id: 'order', title: 'Order' }] },
  links: [{ id: 'order-in-checkout', dataflow_node_id: 'order', architecture_node_id: 'checkout' }],
};

/** The model's call that makes the cart round down. */
export const roundDown = {
  name: 'apply_patch',
  args: {
    input: `*** Begin Patch
*** Update File: src/cart/cart.js
@@
-  return Math.round(subtotal * 100) / 100;
+  return Math.floor(subtotal * 100) / 100;
*** End Patch`,
  },
};

export const editCart = ({ cwd }: { cwd: string }, from: string, to: string): void =>
  writeFiles(cwd, { [CART]: readText(cwd, CART).replace(from, to) });
