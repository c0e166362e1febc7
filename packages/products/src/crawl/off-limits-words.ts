/** English, Turkish, Polish and German, folded: lower case, no diacritics, no hyphens or underscores. */
function words(...lists: string[]): ReadonlySet<string> {
  return new Set(lists.join(' ').trim().split(/\s+/));
}

/** Path segments that never name goods. */
export const PRIVATE_PAGES = words(
  // Search
  `search searchresult searchresults searchquery catalogsearch advancedsearch advancedsearchresult productsearch
   sitesearch quicksearch ara arama aramasonuclari aramasonucu aramasonuc urunara urunarama detayliarama
   szukaj szukanie wyszukaj wyszukiwarka wyszukiwanie wynikiwyszukiwania suche suchen suchergebnis suchergebnisse
   produktsuche erweitertesuche`,
  // Cart
  `mycart viewcart addtocart minicart mybasket viewbasket addtobasket mybag basketedit basketchange sepetim
   sepeteekle sepetiniz mojkoszyk twojkoszyk dokoszyka dodajdokoszyka warenkorb meinwarenkorb indenwarenkorb`,
  // Checkout
  `checkout checkouts onestepcheckout onepagecheckout checkoutshipping checkoutpayment payment orders quickorder
   orderconfirmation orderreceived orderhistory ordertracking trackorder odeme odemeyap satinal siparis
   siparislerim siparistakip siparistakibi siparistamamla zamowienie zamowienia mojezamowienia zamow platnosc
   historiazamowien zurkasse bestellung bestellungen bestellen bestellvorgang bezahlen zahlung`,
  // Account
  `account accounts myaccount createaccount customer customeraccount login logon logout logoff signin signout
   signup registration forgotpassword lostpassword resetpassword passwordrecovery passwordreset wishlist
   mywishlist favorites favourites myprofile wplogin wpadmin hesap hesabim uye uyelik uyegiris uyegirisi uyeol
   uyekayit yeniuyelik giris girisyap cikis cikisyap kayit kayitol sifremiunuttum favorilerim favoriler
   adreslerim profilim konto mojekonto twojekonto panelklienta logowanie zaloguj zalogujsie wyloguj rejestracja
   zarejestruj zarejestrujsie zalozkonto przypomnijhaslo odzyskiwaniehasla ulubione schowek listazyczen
   meinkonto kundenkonto benutzerkonto kundenbereich kundenlogin anmelden anmeldung abmelden einloggen
   registrieren registrierung passwortvergessen merkzettel merkliste wunschliste wunschzettel`,
  // Filters
  `filtered filterby shopby facet facets filtrele filtreleme filtruj filtrowanie filtern`,
);

/** Segments that name such a page in one shop, and baskets, oil filters or aluminium profiles in another. */
export const PAGES_OR_GOODS = words(
  `cart basket bag shoppingcart shoppingbasket shoppingbag sepet alisverissepeti koszyk einkaufswagen
   einkaufskorb order kasse kasa register profile profil panel user password
   filter filters filtre filtreler filtr filtry`,
);

/** What is done to a cart or an account. */
export const ACTIONS = words(
  `add remove delete update edit change clear view step ekle sil guncelle adim dodaj usun zmien edytuj krok
   hinzufugen entfernen andern schritt apply`,
);

const VARIANTS = 'color colour size material renk beden kolor rozmiar farbe grosse groesse';

/** What one product comes in several of. */
export const VARIANT_KEYS = words(VARIANTS);

/** What a list is narrowed by. On a product's own address, the same word picks a variant. */
export const FACETS = words(
  VARIANTS,
  `brand brands manufacturer vendor availability instock rating properties attributes
   marka ozellik stok producent dostepnosc marke hersteller
   price fiyat cena preis s k text order`,
);

/** Query keys that search, sort, filter or fill a cart on any page. */
export const PRIVATE_KEYS = words(
  `q query keyword keywords term phrase ssearch ara arama aranan kelime fraza slowo suchbegriff
   minprice maxprice pricemin pricemax pricefrom priceto pricerange minfiyat maxfiyat fiyataraligi cenaod cenado
   cenamin cenamax preisvon preisbis orderby orderway productlistorder siralama sirala
   addtocart addtobasket addtowishlist removeitem sepeteekle dokoszyka wcajax`,
);

export const PRIVATE_KEY_STARTS =
  /^(filt(er|r)|facet|search|szukaj|suche|sort(?!iment)|refine|pref[nv]\d|querytype)/;

/** Query keys whose value is the page, in shops that route everything through one script. */
export const ROUTE_KEYS = words(
  'route controller cl page mainpage dispatch action act do view module sayfa strona',
);

/** A segment after one of these is a product's name. */
export const PRODUCT_FOLDERS = words(
  'p dp product products item urun produkt produkte produkty artikel towar',
);

export const PRODUCT_KEYS = words(
  'variant variantid variationid productid productsid idproduct pid sku urunid',
);
