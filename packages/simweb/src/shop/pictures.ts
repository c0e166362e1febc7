import type { Resource } from '../site/resource.ts';
import type { ShopProduct } from './products.ts';

/** By the last word of what it is: a filled body, and the lines drawn over it, on a grid of 48. */
const DRAWINGS: Record<string, [body: string, lines: string]> = {
  Kettle: ['M16 15h15l3 22H13l2-14-5-8z', 'M31 17h4a4 4 0 0 1 4 4v5a5 5 0 0 1-6 5M20 12h7M12 40h23M23 22v9'],
  Headphones: ['M10 26h7v13h-4a3 3 0 0 1-3-3zM38 26h-7v13h4a3 3 0 0 0 3-3z', 'M10 28v-5a14 14 0 0 1 28 0v5'],
  Lamp: ['M24 10l5-3 11 9-12 8-5-9zM11 40a7 4 0 0 1 14 0z', 'M23 13L12 23l6 13M37 23l2 3M32 26l1 3'],
  Grinder: ['M14 25h20v15H14zM15 17h18l-4 8H19z', 'M24 17v-6h12V7M19 31h10v5H19z'],
  Backpack: [
    'M13 21a9 9 0 0 1 9-9h4a9 9 0 0 1 9 9v16a3 3 0 0 1-3 3H16a3 3 0 0 1-3-3z',
    'M20 12V8h8v4M18 40V28h12v12M18 32h12M20 20h8',
  ],
  Pan: [
    'M8 28a12 12 0 1 0 24 0 12 12 0 1 0-24 0zM28 18l10-10 3 3-11 10z',
    'M12 28a8 8 0 1 0 16 0 8 8 0 1 0-16 0',
  ],
  Keyboard: [
    'M5 17h38v18H5z',
    'M10 22h1m4 0h1m4 0h1m5 0h1m4 0h1m4 0h2M10 26h3m4 0h1m5 0h1m5 0h1m4 0h4M15 31h18M24 17q0-6 7-7',
  ],
  Basket: ['M9 23h30l-4 16H13z', 'M14 23a10 13 0 0 1 20 0M11 28h26M12 34h24M18 23l1 16M24 23v16M30 23l-1 16'],
  Drill: [
    'M9 11h22v11H9zM14 22h8l-2 12h-8zM9 34h16v6H9zM31 13h5v7h-5z',
    'M36 16.5h7M13 15h6M13 18h6M22 25h3',
  ],
  Jug: ['M11 12h21l-1 28H15l-1-22z', 'M32 15h6v14l-7 3M19 12l1 13h6l1-13M15 30q4-2 8 0t8 0M17 9h12'],
};

const PARCEL = ['M10 16l14-7 14 7v17l-14 7-14-7z', 'M10 16l14 7 14-7M24 23v17'];

export function productImage({ name, gtin }: ShopProduct): Resource {
  const hue = (Number(gtin.slice(-5, -1)) * 67) % 360;
  const [body, lines] = Object.entries(DRAWINGS).find(([word]) => name.includes(word))?.[1] ?? PARCEL;

  return {
    type: 'image/svg+xml',
    body: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 58 58" stroke-linecap="round" stroke-linejoin="round">
<circle cx="24" cy="24" r="26" fill="hsl(${hue} 45% 94%)"/>
<g stroke="hsl(${hue} 35% 28%)" stroke-width="1.2"><path d="${body}" fill="hsl(${hue} 50% 74%)"/><path d="${lines}" fill="none"/></g>
</svg>`,
  };
}
