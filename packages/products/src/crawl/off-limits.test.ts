import { expect, test } from '@jest/globals';
import { isOffLimits } from './off-limits.ts';

const paths = (list: string) => list.trim().split(/\s+/);
const offLimits = (path: string) => isOffLimits(new URL(`https://shop.example${path}`));

test.each([
  [
    'English',
    '/cart /basket/ /checkout/step-2 /my-account/orders /search/blue-kettle-1234 /sign-in /shopping-bag',
  ],
  [
    'Turkish',
    '/sepet /sepetim /sepet/ekle/12 /ödeme /hesabım /HESABIM /ÜYE-GİRİŞİ /arama/çay /ara?kelime=cay',
  ],
  ['Polish', '/koszyk /koszyk/dodaj/czajnik-p-12 /zamówienie /moje-konto /szukaj,kawa /załóż-konto /kasa'],
  ['German', '/warenkorb /kasse /mein-konto /suche?sSearch=tee /de/anmelden /merkzettel /bestellung/adresse'],
  [
    'any spelling',
    '/CART /%73epet /%C3%B6deme //cart /cart.php /Sepet.aspx /login;jsessionid=1 /en%2Fcart /cart/%ZZ',
  ],
  [
    'under a prefix',
    '/en/cart /tr-tr/sepet /shop/basket/add-blue-kettle /index.php/customer/account /products/search',
  ],
  [
    'shop platforms',
    `/index.php?route=checkout/cart /index.php?route=product%2Fsearch /index.php?route=account/login
     /index.php?controller=order /index.php?cl=basket /index.php?dispatch=checkout.cart
     /index.php?main_page=shopping_cart /catalogsearch/result/ /basketedit.php /cart/123:1 /cart.js
     /product/kettle?add-to-cart=12 /?s=kettle /sr?q=kettle /wp-login.php`,
  ],
  [
    'filters',
    `/shoes?filter_color=red /shoes?filter[size]=42 /shoes?filter%5Bsize%5D=42 /collections/all?filter.v.price.gte=5
     /shoes?color=red /ayakkabi?renk=mavi /buty?cena_od=10 /schuhe?größe=42 /shoes?page=2&sort=price
     /shoes?orderby=price /shoes/filter/color-dark-blue /buty/filtr/kolor-czarny /products/filter/size-42
     /shoes/shopby/red /collections/shoes/red+leather /shoes?min_price=5`,
  ],
])('keeps out of search, cart, checkout, account and filter pages: %s', (_, list) => {
  expect(paths(list).filter((path) => !offLimits(path))).toEqual([]);
});

test.each([
  [
    'a slug holds such a word',
    `/hasir-sepet-p-12 /sepet-p-12 /koszyk-wiklinowy /golf-cart-cover.html /water-filter /search-light-500
     /kasse-mit-scanner /account-book /cartridge /ara-kablo-2m /filtre-kahve-250-gr /research /cartier/tank`,
  ],
  ['the word is its whole name', '/products/basket /urun/sepet /pl/p/Koszyk/12 /koszyk,12345.html'],
  [
    'the word is its category',
    `/sepet/hasir-sepet-p-12 /dom/koszyk/koszyk-wiklinowy-duzy /kaffee/filter/melitta-original-1x4
     /collections/filters/products/jug /profile/alu-profil-20x20`,
  ],
  [
    'its query picks a variant',
    `/kettle?variant=123 /products/shirt?color=red&size=m /gomlek-p-12?renk=mavi /shirt?variant=4&color=red
     /product/shirt?attribute_pa_color=red /kettle?utm_source=search`,
  ],
  [
    'one script serves every page',
    `/index.php?route=product/product&product_id=42 /index.php?id_product=7&controller=product
     /index.php?main_page=product_info&products_id=3 /index.php?cl=details&anid=9 /?p=12`,
  ],
])('lets a product through when %s', (_, list) => {
  expect(paths(list).filter(offLimits)).toEqual([]);
});
