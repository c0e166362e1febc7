/** One product in each format that we take. Every sample reads as the same kettle, at 129.90. */
export const FEED_SAMPLES: Record<string, string> = {
  'Google Merchant XML': `<rss version="2.0" xmlns:g="http://base.google.com/ns/1.0">
<channel>
  <item>
    <g:id>K-17</g:id>
    <title>Arvo Kettle 1.7 l</title>
    <link>https://shop.example/kettle</link>
    <g:price>129.90 EUR</g:price>
    <g:availability>in_stock</g:availability>
    <g:gtin>2001234567893</g:gtin>
    <g:brand>Arvo</g:brand>
    <g:product_type>Kitchen &gt; Kettles</g:product_type>
    <g:shipping><g:price>4.90 EUR</g:price></g:shipping>
    <g:image_link>https://shop.example/kettle.jpg</g:image_link>
  </item>
</channel>
</rss>`,

  'CSV, TSV': `id,title,link,price,availability,gtin,brand
K-17,Arvo Kettle 1.7 l,https://shop.example/kettle,129.90 EUR,in_stock,2001234567893,Arvo`,

  Akakçe: `<products>
  <product>
    <sku>K-17</sku>
    <name>Arvo Kettle 1.7 l</name>
    <url>https://shop.example/kettle</url>
    <price>129.90</price>
    <quantity>5</quantity>
    <barcode>2001234567893</barcode>
    <productBrand>Arvo</productBrand>
    <imgUrl>https://shop.example/kettle.jpg</imgUrl>
  </product>
</products>`,

  Ceneo: `<offers>
  <o id="K-17" url="https://shop.example/kettle" price="129.90" stock="5">
    <name>Arvo Kettle 1.7 l</name>
    <attrs>
      <a name="EAN">2001234567893</a>
      <a name="Producent">Arvo</a>
    </attrs>
  </o>
</offers>`,

  YML: `<yml_catalog><shop><offers>
  <offer id="K-17" available="true">
    <name>Arvo Kettle 1.7 l</name>
    <url>https://shop.example/kettle</url>
    <price>129.90</price>
    <currencyId>EUR</currencyId>
    <barcode>2001234567893</barcode>
    <vendor>Arvo</vendor>
  </offer>
</offers></shop></yml_catalog>`,

  Ticimax: `<Root><Urunler>
  <Urun>
    <UrunAdi>Arvo Kettle 1.7 l</UrunAdi>
    <UrunUrl>https://shop.example/kettle</UrunUrl>
    <Marka>Arvo</Marka>
    <UrunSecenek><Secenek>
      <VaryasyonID>17</VaryasyonID>
      <SatisFiyati>129,90</SatisFiyati>
      <KDVDahil>true</KDVDahil>
      <StokAdedi>5</StokAdedi>
      <Barkod>2001234567893</Barkod>
    </Secenek></UrunSecenek>
  </Urun>
</Urunler></Root>`,

  ikas: `<products>
  <product>
    <name>Arvo Kettle 1.7 l</name>
    <metaData><slug>kettle</slug></metaData>
    <brand><name>Arvo</name></brand>
    <variants><variant>
      <id>K-17</id>
      <prices><price>
        <sellPrice>129.90</sellPrice>
        <currency>TRY</currency>
      </price></prices>
      <stocks><stock><stockCount>5</stockCount></stock></stocks>
      <barcodeList><barcode>2001234567893</barcode></barcodeList>
    </variant></variants>
  </product>
</products>`,

  'T-Soft': `<products>
  <product>
    <code>17</code>
    <name>Arvo Kettle 1.7 l</name>
    <product_link>https://shop.example/kettle</product_link>
    <price_special_vat_included>129.90</price_special_vat_included>
    <currency>TL</currency>
    <stock>5</stock>
    <barcode>2001234567893</barcode>
  </product>
</products>`,

  IdeaSoft: `<root>
  <item>
    <stockCode>K-17</stockCode>
    <label>Arvo Kettle 1.7 l</label>
    <productLink>https://shop.example/kettle</productLink>
    <price1>108.250</price1>
    <tax>20</tax>
    <currencyAbbr>TL</currencyAbbr>
    <stockAmount>5</stockAmount>
    <barcode>2001234567893</barcode>
  </item>
</root>`,

  Cimri: `<MerchantItems>
  <MerchantItem>
    <merchantItemId>17</merchantItemId>
    <itemTitle>Arvo Kettle 1.7 l</itemTitle>
    <itemUrl>https://shop.example/kettle</itemUrl>
    <pricePlusTax>129.90</pricePlusTax>
    <stockStatus>5</stockStatus>
    <ean>2001234567893</ean>
  </MerchantItem>
</MerchantItems>`,

  Heureka: `<SHOP>
  <SHOPITEM>
    <ITEM_ID>K-17</ITEM_ID>
    <PRODUCTNAME>Arvo Kettle 1.7 l</PRODUCTNAME>
    <URL>https://shop.example.cz/kettle</URL>
    <PRICE_VAT>129.90</PRICE_VAT>
    <DELIVERY_DATE>0</DELIVERY_DATE>
    <EAN>2001234567893</EAN>
  </SHOPITEM>
</SHOP>`,

  JSON: `{ "products": [{
  "id": "K-17",
  "name": "Arvo Kettle 1.7 l",
  "url": "https://shop.example/kettle",
  "price": 129.90,
  "currency": "EUR",
  "availability": "in_stock",
  "gtin": "2001234567893"
}] }`,

  Shopify: `{ "products": [{
  "title": "Arvo Kettle 1.7 l",
  "handle": "kettle",
  "vendor": "Arvo",
  "variants": [{ "id": 17, "option1": "Default Title", "price": "129.90", "available": true }]
}] }`,

  WooCommerce: `[{
  "id": 17,
  "name": "Arvo Kettle 1.7 l",
  "permalink": "https://shop.example/kettle",
  "prices": { "price": "12990", "currency_code": "EUR", "currency_minor_unit": 2 },
  "is_in_stock": true
}]`,
};
