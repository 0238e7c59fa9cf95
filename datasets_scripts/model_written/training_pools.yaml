# Model-written name pools. Capitalised keys are entity types; the others are fragments, inserted as $key.
# Alternatives are separated by "|". "~" is a random digit from 1 to 9. A leading article is outside the mention.
# Companies, people, products, works, facilities, awards, events, agencies and universities are invented.
Company: >-
  $brand | $brand | $brand $sector | $brand $sector | $place $sector | $place $sector | $surname $sector |
  $surname & $surname | $brand $suffix | $place $sector $suffix | $initial$initial$initial |
  $initial$initial$initial $sector | $brand$ending | $surname Brothers | $place Bank
Person: $given $surname | $given $surname | $given $surname | $given $initial. $surname | $surname | $given $surname-$surname
female: >-
  Amara | Ingrid | Mei | Sofia | Priya | Hannah | Leila | Olga | Carmen | Yuki | Nadia | Grace | Fatima | Elena | Chloe |
  Ruth | Anjali | Marta | Zoe | Beatriz | Helen | Aisha | Karin | Lucia | Naomi | Teresa | Wanjiru | Emily | Sun-hee | Maria
male: >-
  Tomas | Kwame | Hiroshi | Daniel | Rafael | Omar | Lars | Arjun | Peter | Wei | Mateo | Ivan | Samuel | Yusuf | George |
  Henrik | Luca | Emeka | David | Pierre | Robert | Sanjay | Marek | Felix | Diego | Anton | James | Tariq | Min-jun | Paul
surname: >-
  Okafor | Lindqvist | Tanaka | Moreau | Whitfield | Petrov | Alvarez | Nair | Haddad | Kowalski | Brennan | Zhou | Rossi |
  Mensah | Fischer | O'Donnell | Vasquez | Sato | Iyer | Novak | Hartley | Dubois | Eriksen | Rahman | Castellano | Pruitt |
  Abara | McAllister | Yilmaz | Nguyen | Goldberg | Sandoval | Thackeray | Kimura | Oyelaran | Bergstrom | Chaudhry |
  Ferreira | Holloway | Jansen | Kovacs | Lombardi | Mwangi | Park | Quinlan | Reyes | Schreiber | Tran | Walsh | Baker
brand: $prefix$stem
prefix: >-
  Al | Bel | Cor | Dy | El | Fen | Gal | Hel | In | Jun | Kes | Lum | Mer | Nov | Or | Pal | Quan | Ren | Sol | Tal | Ul |
  Ver | Wex | Xan | Zen | Ar | Cal | Tor | Syn | Vel
stem: ora | ix | adyne | entis | ion | ara | exa | ium | ova | etra | isys | anta | ico | aris | una | eon | ify | io | mark | tek
ending: Soft | Tech | Pay | Works | Net | Bio | One
place: >-
  Northgate | Redwood | Blue Harbor | Ashford | Silverline | Kingsmere | Stonebridge | Eastfield | Granite Peak | Oakhurst |
  Westbrook | Fairhaven | Ironwood | Clearwater | Highmoor | Maple Ridge | Thornbury | Larkspur | Copperfield | Greystone |
  Summit | Riverbend | Halcyon | Pinecrest | Meridian | Falcon | Crescent | Beacon | Alder | Three Rivers
sector: >-
  Systems | Logistics | Foods | Pharma | Capital | Robotics | Holdings | Steel | Media | Labs | Motors | Partners | Group |
  Technologies | Chemicals | Retail | Power | Aerospace | Industries | Networks | Therapeutics | Mining | Telecom | Shipping
suffix: Inc. | Ltd | GmbH | plc | Corp. | AG | LLC | S.A. | Co.
initial: A | B | C | D | E | F | G | H | J | K | L | M | N | P | R | S | T | V | W
City: >-
  Lisbon | Osaka | Denver | Nairobi | Leeds | Toronto | Munich | Lyon | Pune | Austin | São Paulo | Rotterdam | Melbourne |
  Kraków | Seoul | Cape Town | San Diego | Milan | Oslo | Bogotá | Shenzhen | Dublin | Chicago | Istanbul | Zurich | Lagos |
  New York | London | Paris | Buenos Aires | Helsinki | Manila | Boston | Glasgow | Valencia | Cairo | Kuala Lumpur | Vienna
Country: >-
  Brazil | Japan | Kenya | Canada | Germany | India | Mexico | Norway | Vietnam | Poland | Chile | Egypt | Australia |
  South Korea | the Netherlands | the United States | Spain | Turkey | New Zealand | China
currency: $$ | $$ | $$ | € | £ | US$$
Money: >-
  $currency~ million | $currency~~ million | $currency~~0 million | $currency~.~ billion | $currency~~m | $currency~.~bn |
  ~~ million euros | ~~0 million dollars | $currency~~0,000 | USD ~~.~ million | ~.~ billion yen
Price: $currency~9 | $currency~~9 | $currency~~.99 | $currency~,~00 | ~~0 euros
Wage: $currency~~,000 a year | $currency~~ an hour | $currency~,~00 a month
year: 19~~ | 199~ | 198~ | 200~ | 201~ | 201~ | 2020 | 2021 | 2022 | 2023 | 2024
month: January | February | March | April | May | June | July | August | September | October | November | December
Date: $year | $year | $month $year | 1~ $month $year | ~ $month $year | $month 1~, $year
Number: "~~0 | ~,~00 | ~~,000 | ~~ | ~~~"
Percentage: "~~% | ~.~% | ~~ percent | ~ per cent"
Dose: "~0 mg | ~00 mg | ~.5 mg | ~ mg/kg | ~5 micrograms"
Weight: "~~ kg | ~.~ kilograms | ~~0 grams | ~~ pounds | ~.~ tonnes"
Duration: two years | 1~ months | five years | 1~ years | six months | ten years
Drug: >-
  metformin | warfarin | ibuprofen | lisinopril | amoxicillin | atorvastatin | omeprazole | sertraline | prednisone |
  tamoxifen | aspirin | clopidogrel | gabapentin | methotrexate | insulin | rituximab | digoxin | furosemide | ketamine |
  valproic acid | imatinib | azithromycin | $drug_prefix$drug_stem | $drug_prefix$drug_stem | $drug_prefix$drug_stem |
  $drug_prefix$drug_stem | $drug_prefix$drug_stem | $drug_prefix$drug_stem | $initial$initial-~~~
drug_prefix: velo | dara | tori | lume | zana | pexi | orva | beli | cato | nira | fosa | ruxo
drug_stem: mab | tinib | statin | pril | zepam | mycin | vir | gliptin | sartan | dronate
Disease: >-
  asthma | type 2 diabetes | hypertension | rheumatoid arthritis | malaria | epilepsy | migraine | psoriasis | pneumonia |
  heart failure | Crohn's disease | tuberculosis | breast cancer | gout | hepatitis B | osteoporosis | lupus | glaucoma |
  atrial fibrillation | chronic kidney disease | multiple sclerosis | anaemia | influenza | COPD | Parkinson's disease | sepsis
Symptom: >-
  fever | nausea | chest pain | fatigue | dizziness | shortness of breath | joint pain | a dry cough | blurred vision |
  weight loss | a rash | insomnia | headache | numbness | vomiting | back pain
Organ: the liver | the heart | the pancreas | the retina | the spinal cord | the skin | the brain | the colon | the thyroid | the bone marrow
Protein: >-
  EGFR | CYP3A4 | CYP2D6 | p53 | JAK2 | mTOR | COX-2 | TNF-alpha | BRCA1 | HER2 | AMPK | STAT3 | thrombin | caspase-3 |
  protein kinase C | IL-6 | VEGF | $initial$initial$initial~ | $initial$initial$initial~ | monoamine oxidase
Procedure: >-
  a hip replacement | an appendectomy | a colonoscopy | dialysis | bypass surgery | a biopsy | radiotherapy | an MRI scan |
  cataract surgery | a kidney transplant | an angioplasty
Part: the $part | the $part | the $part_modifier $part
part_modifier: main | auxiliary | rear | front | upper | secondary | hydraulic | left-hand
part: >-
  pump | gearbox | compressor | motor | fan | turbine | valve | controller | heat exchanger | drive shaft | alternator |
  actuator | battery pack | inverter | rotor | conveyor | sensor unit | bearing | spindle | transformer
Fault: corrosion | a hairline crack | an oil leak | excessive wear | overheating | metal fatigue | a short circuit | misalignment | pitting
JobTitle: >-
  a data analyst | a site engineer | a staff nurse | an accountant | a warehouse supervisor | a welder | a paralegal |
  a software tester | a sales manager | an electrician | a laboratory technician | a truck driver | a pharmacist
Product: the $brand $initial~ | the $place ~~0 | the $brand Pro | the $initial$initial-~00 | the $brand Mini | the $brand ~
Software: $brand | ${brand}DB | $brand.js | Open$brand | $brand ~.~ | $brand Cloud | $brand Studio | ${brand}OS
Standard: ISO ~~~~ | IEC 6~~~~ | EN ~~~ | UL ~~~ | IEEE 80~.~ | ASTM D~~~
Goods: >-
  cement | steel wire | olive oil | fertiliser | paper | glass | cotton yarn | aluminium | coffee | plywood | animal feed |
  copper cable | industrial adhesive | sugar | rubber
Work: >-
  $adjective $noun | $adjective $noun | Beyond the $noun | $noun of Glass | Letters from the $noun | Under the $adjective $noun
adjective: Silent | Winter | Broken | Distant | Crimson | Hollow | Last | Paper | Burning | Northern
noun: Harbour | Orchard | Tide | Kingdom | Garden | Signal | Mirror | Road | Lantern | Frontier
Genre: science fiction | crime fiction | horror | romantic comedy | fantasy | satire | historical drama | magical realism
Facility: >-
  the $place Tower | the $surname Bridge | the $place Terminal | $place Airport | the $surname Stadium | the $place Refinery |
  $surname Hall | the $place Wind Farm | the $surname Building
University: $place University | $surname College | the $surname Institute of Technology | the University of $place | $place Polytechnic
Agency: >-
  the $agency_scope $agency_topic $agency_body | the $agency_topic $agency_body | the Office of $agency_topic |
  the $initial$initial${initial}A
agency_scope: Federal | National | Regional | Central
agency_topic: Standards | Consumer Protection | Public Safety | Health Products | Market Conduct
agency_body: Authority | Commission | Agency | Board
Exchange: Nasdaq | the New York Stock Exchange | the London Stock Exchange | Euronext | the Tokyo Stock Exchange | the ASX | the NYSE
Event: the $place Forum | the $place Film Festival | the $brand Summit | the $place Trade Fair | $brand Expo | the $surname Symposium
Award: the $surname Prize | the $place Medal | the $surname Award | the Golden $noun Award
Field: >-
  economics | marine biology | number theory | linguistics | organic chemistry | machine learning | medieval history |
  astrophysics | epidemiology | contract law
Offence: fraud | tax evasion | embezzlement | insider trading | perjury | arson | money laundering | manslaughter | theft | forgery

# Verb phrases that state no relation.
agent_remark: >-
  declined to comment | issued a short statement | was in the news again | did not respond to questions |
  has attracted attention | is mentioned in the report | could not be reached | gave no details | is well known |
  published an update | kept a low profile | may say more soon | was named in the documents
remark: >-
  is mentioned in the report | has attracted attention | is discussed below | was not examined further |
  is the subject of a new review | appears in the notes | is described elsewhere | has been widely discussed
