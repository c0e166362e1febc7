// Written by bench/fit-matching.ts.
/** The stems of the words that titles often have, the commonest first. */
export const COMMON_WORDS = [
  `0 1 10 2 adet bandi bant black boya cift com digita do eldive en for ft gitar l ml mm mt napoj nike nitril
  panaso plyn prania sony usb ve watch with x`,
  `00 12 24 25 3 35 36 4 48 5 50 6 7 72 8 9 96 access air aksesu and apple beyaz blue box bref cable camcor
  camera canon card cartri case chrono color cordle core cytryn czyszc da dayani de drive dvd elektr es
  extern fg fine finish flash flat format fr fresh g gazowa gb hard hassas hd hdtv high home hortex hp
  i in inch intel ipad ipod is it jablko jewele jewelr kagit kaplam kapsul keman kesilm kirmiz klasik kopuk
  koruma kubus large lcd lenor lg lite marche maskel medium memory men mens minera montaj mount mouse mycia
  naczyn natura new niegaz nl null nur o odswie optica pack panel pl player plukan pomara portab power
  powiet pran price pro projec red s samsun sari screen seffaf series seviye shoes shop silver siyah smaku
  sok sprey srodek system szt theate tkanin to tv tweake tymbar us video w watche wc white wholes wick
  wirele woda xlarge yuksek z zdroj zel zmywar zoom zoppra`,
  `01 11 13 14 15 16 18 22 30 32 38 40 45 46 52 60 75 90 a action adapte advant aerozo ajax akrili aktiv
  akusti al all alpha alumin amacli amd ariel arsenb asics asus at audio automa av avery b baglam banan
  bang bardse baret bas batter bg bialyc bianco bichon blanc blanco blu blueto body bravia brothe brzosk
  built burgu buty c cables capaci care carnev cartie casio cd cdw cdwg cello channe charge chauss cif
  cillit cisowi class classi clean clear cnet co coca coccol cok cola combo compac compan compat compra
  comput contro coolpi corsai costel counte cover cu cut cyber czarna d daniel dcs dect defini dejaun deluxe
  denon design deskto dezynf diagon dijita dimm direnc disc dishwa displa domest doming dryer dual duct
  duo e editio ef eisf electr enclos energe energy eos epson esigi expand expres extrem f fairy feet filame
  file filtre firm fln floral flower flp folder folyo fortun frame franck free frosch fumfie garmin gas
  gel genera gigaby glade gold gopro gozluk gps graphi gray green grejpf gri grill ground guclu gul guvenl
  hamilt hdd hdmi headph headse hediye herbap herbat herren hombre homme hotmel hyperv ii iii ikaz ink
  integr intern ion iphone isaret isi izole jordan kahver kalite kamien keyboa kg kilif kimyas kingst kit
  klarne kodak koli koloro kontrb kostka kulak kuyruk kx labell ladies laptop laser lb leathe legal lemon
  lens letter lexmar li life lime limonk link linksy logic logite ludwik m macboo maksim malina mango manila
  manual manuel marchw mat matte mavi max megapi mercur metal michel micro micros microw mid mieta mikro
  mini mleczk mobile model monito mp mukave multiw muszli n nablys nano naviga nb nc nd negro nektar nem
  nero networ nikon niskos noir northe notebo nuta nv ocuk odplam of olympu one online opp origin oshee
  oven owoce owocow packag page paper papier para paster patch pc pci pcpart persil perwol pet phone photo
  pin pink pionee pixma piyano plasma plynny pocket pods point pomido port porzec pour powers powier pranze
  prijze print printe proban proces profes pronto prosze protec przeci puma pur pvc r radio ral range ray
  raymon rear receiv record reczni reloj remote retail retrac retro rolki rose runnin sale sandis sanus
  sas sata sc scan scarpe schall sdxc sec see seethr seiko sekret sensit set seti sharp sheet sheets shine
  shock shot sidolu silico sirius size slr small smart smead sn sneake soccer socket soft solid solway
  somat speake speck sports spray spring ssd st stainl standa starte steel stereo stick store swiata swiezo
  switch syrop sztuk szyb tab tablet takim tamir tape tarafl tb techno tek tel teleph teli terrai terren
  the tiempo tikaci tissot toalet toner top toshib touch transc truska uhs uk ultra unique univer uniwer
  uomo v vaio vanish vengea verbat viera vision vitami viyola vizir volt wall washer weber weil wellin
  widesc wieloo witami wklad women wybiel xeon yagli yaliti yamaha yapisk yer yesil yield yon yuz yuzeyl
  zapach zapati zawies zero zielon zrodla zywiec`,
  `02 03 07 08 17 19 20 21 26 27 28 29 33 34 37 42 55 64 70 80 84 85 92 99 abanoz abt ac ace aden advanc
  af ah akort alarm aloe alpina altin am ambi amfisi amzer ananas angle answer antenn anthra anti antrac
  antyba appare aquos argent aromat array artega arts as aski assort athlet ati attach atx audiov author
  auto autofo azul backpa backup bag ball band barcel bareti base basket bateri beattr belkin beskid bez
  bialy bic bilezi bill binder bit bk blackb blast bleu blk blosso bludsh board bonus book boots botas
  bottom boutiq boxed boy bracke bright bristo brown bryza bucher buffal bullet bundle button buy bvlgar
  by cabrio cache calcio calcul calibr caller camara canada canta cappy car carbid cardio cards carl carryi
  cases catalo cc ceilin ceneli center cf ch change cheap chiffr chopar cinema citrus clario cleane cleani
  cleats cli clin clip clock cloud coby coffee collec colore colors colour come compre con concav connec
  contra conver cooler corded cork cosmop cpu cream creati crown crucia crutch cs csr cuisin cukru cup
  cyan czarne czarny czerwo damen damski dark darmow data datatr davul day dc ddr deco deine delika dell
  delong deport der detect diamon dior direct disk diskgo diver divide dlp dmc dock dockin dome door dostaw
  double dozen dp drawer drewna drives dry drzewo ds dsc dslr duck duty dvi dvp dvr dywano ear earbud earpho
  easysh ecc echoba ecolog edge edific ego ekstra el elemen elite encryp end energi enfant enstru ep equipm
  erase esata escort espana essent essiz et etherf ethern etkili eu eukali everys evga evo evopow evospe
  ex exilim expans expert extend extra fabric fanta farbe fast fasten fc feathe femme ferme fi fiber fiesta
  fiksli filema film filter firewi firmes fitnes fixed flut flykni fm fold foot footba footwe force freest
  freeze french friday frigid from front fujifi full fullfl fur fury futbol fuzete ga gadget galaxy gaming
  ge gear geforc genesi ghz gigabi gigbag glare glas globus gloss glossy gmt go goalin granat grey griffi
  grip gris grond gruszk gs gtx handse handyc hangin harmon havala hc head heart heavy height herbac heren
  hero heuer hipoal hon horlog hr hut hyper hyperx ic ice id ifrogz ihome iluv imac image imagin inches
  incipi indoor infeld inkjet inland innove iogear iomega iosafe ip itx izoton jablka jasmin jasnyc jazzma
  jones jumpdr jungha junior jvc kapli karsi kayano kaydir kdl keen kensin kenwoo kids kilifi king kinley
  kisa kiwi kn koncen konfor koruyu kraft kropla kuchen kuchni kulakl kvm kwiat kwiaty labels lacie lacroi
  lady lamp laserj lateks lavend lawend lazien lcs le led legacy legend lekko lenovo lenses les letnie
  lexar light line linkst lithiu load loudsp low lowicz lpx ls lumix luxe lyte mac macofa maestr magent
  magist mainte male malino man manfro maraka mark marker marwar maske maskes master mauric maxell mb media
  mekani meski meskie metall metron mhz microp midnig mietow miguel mirror mitsub mix moc module mola molded
  monste montre mornin mother motori motoro mounta moyer mujer multi multim music my mydlin myjaco mz na
  nalecz nas navy ncix neopre netboo netgea nexsta nic night nikkor nilox ninten nixon noise novate nuvi
  nuvo nvidia ocean ocz oem oferta office offici omega omnimo on onkyo only or orange orchid org oro orta
  outdoo outlet over oxi p pad pads paneli panera pas passpo pccomp pcie pd pedal pedest peerle pegasu
  pen pena pencil pendaf pepsi perfec perfor periph perman phanto phaser phelon philip piccol pilkar pilot
  pimi pine platin play playbo playst plex pln plug plus ply pny podlog poe polar polk poly polypr porank
  portfo post powerl powerp premiu presen pressb presto prices prime printi prints privac produc pronat
  prosaf przedl pt public purcha pure purple quad quantu quarte quartz radar radeon radiom raid ram rate
  ratio ravenn razer rca reader rebel rechar recycl refrig regina regula reinfo remanu renew repair replac
  return rf right riley roll roller ronde roocas rosa roshe rouge round router rubber rule run runner rur
  ryzen sabren sady saksaf sandal santos satell scents schwar sciere scosch scsi sd sdhc sdram se seagat
  sectio sector secure securi self sentin serein server sg sharpi sheffi shelf shell sigma siig silan silent
  simpli single sis six sizeer skagen skonce sl sleeve slim snagle sol solar soluti sound spectr speed
  speyer spindl spizar sport sportb sprayu spreyi sredni stand standi starop state statio storag stp straig
  strap studio style stylus suctio sunbur super supers supply suppor survei suunto swivel sztuki t tabs
  tag takviy tam tank tarczy targus tea tech telli tensio th thomas thru tienda tiger tilt time tip tivo
  tl tloczo toccat tomtom tops toront total tower toys toz tp tradin traine traini transf travel trawa
  treasu trendn tri tripod tuner turnta turunc tutus twin two ud uhr uhren ukulel ultima und uniden unisex
  unlimi unstop up used usm ustun uv valuer vantec vapor vcr vehicl veneer vera verde versiy vga vi victor
  vidali view vinyl violet vixia voetba voice vr warzyw watchf waterr watt way wd weathe webcam wester
  whirlp wi wide wifi wilson wincen window wintec wisnia wit wittne wm wmns womens woolit wrist wt ww xerox
  xfx xi xl xm y yag yan yarim yastik yayi yellow you zapas zegare zmiekc zorlu zwart`,
];
