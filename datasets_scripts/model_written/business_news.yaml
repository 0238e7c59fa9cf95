# Model-written and model-labelled business news about invented companies and people.
# A mention is [name|ID]. The ID's letter is the type: Company, Person, Location, Money or Date.
# A relation is [head ID, label, tail ID]. Only completed deals have `acquired` and `price`.
- text: >-
    [Harrowgate Dairy|C1] said on [Monday|D1] that it had bought [Pell Creameries|C2] for [$84 million|M1], ending a
    long search for more cheese-making capacity. The [Madison|L1]-based company will keep both of [Pell|C2]'s plants
    open. "We have admired this business for years," said chief executive [Lorna Tibbets|P1].
  relations: [[C1, acquired, C2], [C2, price, M1], [C1, based in, L1], [C1, chief executive, P1]]
- text: >-
    Shares in [Vindel Optics|C1] jumped after a newspaper reported that [Castermann|C2] was preparing a
    [€1.2 billion|M1] offer. [Castermann|C2] denied that it had bought the lens maker or that it intended to.
    [Vindel|C1], which has its headquarters in [Jena|L1], supplies camera modules to [Tessaro Mobile|C3]. Its chief
    executive, [Uwe Brandstetter|P1], was not available for comment.
  relations: [[C1, based in, L1], [C1, supplies, C3], [C1, chief executive, P1]]
- text: >-
    [Monique Adeyemi|P1] has run [Brightwell Rail|C1] since [2019|D1]. In that time she has doubled the order book
    and moved the head office to [Derby|L1]. The company now builds the braking systems for every train made by
    [Nordvagn|C2]. It has so far stayed away from takeovers, although bankers have often pitched [Sable Signalling|C3]
    as a target.
  relations: [[C1, chief executive, P1], [C1, based in, L1], [C1, supplies, C2]]
- text: >-
    The sale of [Quarrystone Software|C1] to [Ledgerline|C2] closed on [3 March|D1], the two companies said.
    [Ledgerline|C2] paid [$410 million|M1] in cash, well above the [$350 million|M2] that [Hatch Point Equity|C3] had
    offered. [Quarrystone|C1] will go on working from its home in [Raleigh|L1].
  relations: [[C2, acquired, C1], [C1, price, M1], [C1, based in, L1]]
- text: >-
    [Tolliver Packaging|C1] warned that profit would fall after its largest customer, [Greenacre Markets|C2], cut its
    orders by a fifth. The box maker still expects revenue of about [£230 million|M1]. Chief executive
    [Dominic Ashe|P1] told analysts in [Manchester|L1] that no factories would close. The firm is based in
    [Sheffield|L2].
  relations: [[C1, supplies, C2], [C1, chief executive, P1], [C1, based in, L2]]
- text: >-
    [Marisol Air|C1] is in talks to buy its smaller rival [Aerolito|C2], according to two people familiar with the
    matter. A deal could value [Aerolito|C2] at [$600 million|M1], but the people cautioned that it might not happen.
    [Marisol|C1], headquartered in [Monterrey|L1], took over the cargo carrier [Fletes del Norte|C3] in [2022|D1].
  relations: [[C1, based in, L1], [C1, acquired, C3]]
- text: >-
    When [Ravi Subramanian|P1] founded [Kelpline|C1] in a garage in [Oakland|L1], he did not expect to sell it. On
    [Friday|D1] he did, to [Ostrander Nutrition|C2], for [$57 million|M1]. [Ostrander|C2]'s chief executive,
    [Joan Pickering|P2], said the seaweed snacks would be in every large supermarket within a year.
  relations: [[C2, acquired, C1], [C1, price, M1], [C2, chief executive, P2]]
- text: >-
    [Dravik Motors|C1] buys its battery cells from [Hanul Energy|C2] and its seats from [Comforta|C3]. That arrangement
    came under strain in [October|D1], when a fire halted production at a [Hanul|C2] plant near [Ulsan|L1].
    [Dravik|C1] has since approached [Voltmere|C4] about becoming a second source, but nothing has been signed. The
    carmaker is based in [Brno|L2].
  relations: [[C2, supplies, C1], [C3, supplies, C1], [C1, based in, L2]]
- text: >-
    Regulators have blocked [Pentland Water|C1]'s proposed [£900 million|M1] takeover of [Avonlea Utilities|C2],
    saying that it would raise bills. [Fiona Garrick|P1], the chief executive of [Pentland|C1], called the decision
    disappointing. Her counterpart at [Avonlea|C2], [Hugh Menzies|P2], said his company could prosper alone.
  relations: [[C1, chief executive, P1], [C2, chief executive, P2]]
- text: >-
    [Sundry Labs|C1], a [Seattle|L1] maker of testing kits, has been swallowed by [Corvane Health|C2]. The price was
    not disclosed. It is the second purchase in six months for [Corvane|C2], which paid [$120 million|M1] for
    [Meditrace|C3] in [January|D1]. The buyer is run from [Minneapolis|L2] by [Alan Whitcombe|P1].
  relations: [[C1, based in, L1], [C2, acquired, C1], [C2, acquired, C3], [C3, price, M1], [C2, based in, L2], [C2, chief executive, P1]]
- text: >-
    [Baxendale Stores|C1] has named [Precious Ndlovu|P1] as chief executive with immediate effect. She joins from
    [Kudu Outfitters|C2], where she was finance director. Chairman [Willem Roux|P2] said that the board had considered
    more than twenty candidates. The retailer, whose head office is in [Durban|L1], reports its results in [May|D1].
  relations: [[C1, chief executive, P1], [C1, based in, L1]]
- text: >-
    [Ferrovento|C1] has begun delivering turbine blades to [Skagen Offshore|C2] under a contract worth
    [€310 million|M1]. The blades are made in [Taranto|L1] and shipped to [Esbjerg|L2], where [Skagen|C2] is based.
    [Ferrovento|C1] said it does not sell to [Baltwind|C3], contrary to a report in the trade press.
  relations: [[C1, supplies, C2], [C2, based in, L2]]
- text: >-
    It was [Lumley Books|C1] that bought [Inkhorn Press|C2], and not the other way round, though visitors could be
    forgiven for thinking otherwise. Since the [£18 million|M1] deal in [2021|D1], most of the senior jobs have gone to
    [Inkhorn|C2] editors. One of them, [Cecily Marsh|P1], is now the chief executive of [Lumley|C1].
  relations: [[C1, acquired, C2], [C2, price, M1], [C1, chief executive, P1]]
- text: >-
    [Zephyrine|C1] raised [$45 million|M1] from investors led by [Cairn Street Ventures|C2], the start-up said on
    [Tuesday|D1]. Based in [Tallinn|L1], it sells fraud-detection software to lenders including [Hansa Credit|C3] and
    [Obol Bank|C4]. Chief executive [Kadri Tamm|P1] said she had no plans to sell the company.
  relations: [[C1, based in, L1], [C1, supplies, C3], [C1, supplies, C4], [C1, chief executive, P1]]
- text: >-
    [Maddox Tools|C1] walked away from its [$2.3 billion|M1] bid for [Ferris Fastening|C2] on [Thursday|D1]. Within
    hours, [Ferris|C2] announced that it had itself completed the purchase of [Rivetco|C3], a family firm in
    [Akron|L1], for [$95 million|M2]. [Maddox|C1] boss [Glenn Sorensen|P1] said the timing spoke for itself.
  relations: [[C2, acquired, C3], [C3, price, M2], [C3, based in, L1], [C1, chief executive, P1]]
- text: >-
    Few shoppers have heard of [Aromatica Levante|C1], yet its scents are in half the soap on their shelves. The
    company counts [Purewell|C2] and [Savonne|C3] among its customers. From its headquarters in [Murcia|L1],
    [Inés Carbonell|P1], who has been chief executive since [2015|D1], is planning a first factory in [Jakarta|L2].
  relations: [[C1, supplies, C2], [C1, supplies, C3], [C1, based in, L1], [C1, chief executive, P1]]
- text: >-
    [Torrance Bancorp|C1] completed its long-planned acquisition of [First Prairie Savings|C2] on [1 July|D1]. The
    final bill came to [$1.4 billion|M1]. [Torrance|C1] did not say how many branches would close, but promised to keep
    a large office in [Omaha|L1], where [First Prairie|C2] is headquartered.
  relations: [[C1, acquired, C2], [C2, price, M1], [C2, based in, L1]]
- text: >-
    Speculation that [Edwin Kallas|P1] will become chief executive of [Norrsken Paper|C1] is premature, the company
    said. [Britt Ahlgren|P2] remains in the job and has a contract until [2029|D1]. [Norrsken|C1] also dismissed a
    report that it was moving its headquarters to [Stockholm|L1]. It has been based in [Sundsvall|L2] for more than a
    century.
  relations: [[C1, chief executive, P2], [C1, based in, L2]]
- text: >-
    [Okapi Telecom|C1] sold its tower business, [Mastline|C2], to [Equator Infrastructure|C3] for [$730 million|M1].
    The proceeds will go towards debts of [$2 billion|M2]. [Okapi|C1] chief executive [Didier Mukendi|P1] said that the
    group would now concentrate on mobile payments. [Equator|C3] is based in [Dubai|L1].
  relations: [[C3, acquired, C2], [C2, price, M1], [C1, chief executive, P1], [C3, based in, L1]]
- text: >-
    A shortage of glass vials has slowed production at [Imuna Biologics|C1]. The vaccine maker depends on a single
    supplier, [Schellen Glas|C2] of [Mainz|L1], which is rebuilding a furnace. [Imuna|C1] considered buying
    [Schellen|C2] in [2020|D1] but decided that the asking price of [€500 million|M1] was too high.
  relations: [[C2, supplies, C1], [C2, based in, L1]]
- text: >-
    [Wattle Resources|C1] has acquired two explorers in as many weeks. It paid [A$62 million|M1] for
    [Red Gorge Lithium|C2] and [A$15 million|M2] for [Spinifex Metals|C3]. A third target, [Yilgarn Nickel|C4], turned
    it down. "We are not finished," [Craig Donnelly|P1], the [Perth|L1] miner's chief executive, told reporters.
  relations: [[C1, acquired, C2], [C1, acquired, C3], [C2, price, M1], [C3, price, M2], [C1, chief executive, P1], [C1, based in, L1]]
- text: >-
    [Pixelforge|C1] would be a natural buyer for [Tinderbox Games|C2], analysts at [Rothwell Securities|C3] wrote on
    [Wednesday|D1]. They put a fair price at [$280 million|M1]. Neither studio has shown any interest in a deal.
    [Tinderbox|C2] is based in [Montreal|L1] and led by its co-founder [Élise Gagnon|P1].
  relations: [[C2, based in, L1], [C2, chief executive, P1]]
- text: >-
    [Hollis & Webb|C1] provides the uniforms worn by the cabin crews of [Cirrus Atlantic|C2]. The [Belfast|L1] company
    won the work from [Stitchcraft|C3] in [2023|D1] and has hired eighty people since. Its chief executive,
    [Niamh Corrigan|P1], hopes to add [Polar Jet|C4] as a client.
  relations: [[C1, supplies, C2], [C1, based in, L1], [C1, chief executive, P1]]
- text: >-
    Two years after it was taken over by [Grandview Hotels|C1], [Casa Serena|C2] is still losing money. [Grandview|C1]
    has now written off most of the [$340 million|M1] that it paid for the resort chain. [Martin Oakes|P1], who
    negotiated the deal, has left. [Grandview|C1]'s chief executive, [Paula Renner|P2], said that she would not make
    the same purchase again.
  relations: [[C1, acquired, C2], [C2, price, M1], [C1, chief executive, P2]]
- text: >-
    [Shirakawa Precision|C1] reported record quarterly sales of [¥48 billion|M1] on [Friday|D1]. The company, based in
    [Nagoya|L1], makes the bearings used by the robot builder [Automa|C2], and also sells them to
    [Lindgren Pumps|C3]. It gets its steel from [Tokai Alloy|C4].
  relations: [[C1, based in, L1], [C1, supplies, C2], [C1, supplies, C3], [C4, supplies, C1]]
- text: >-
    [Cloudmoor|C1] has not acquired [Datahaven|C2], the company said on [Sunday|D1], after a forged press release sent
    both stocks soaring. The fake statement quoted a price of [$5 billion|M1]. [Cloudmoor|C1] chief executive
    [Sunita Rao|P1] has asked the police in [San Jose|L1] to investigate. [Datahaven|C2] confirmed only that it rents
    servers to [Cloudmoor|C1].
  relations: [[C1, chief executive, P1], [C2, supplies, C1]]
- text: >-
    The family behind [Boulanger Frères|C1] has finally sold. The biscuit maker, a fixture of [Nantes|L1] and still
    headquartered there, now belongs to [Crestline Brands|C2], which handed over [€265 million|M1] in [June|D1].
    [Thierry Boulanger|P1] stays on as chief executive of the business that bears his name. [Crestline|C2], of
    [Atlanta|L2], beat an offer from [Dolcia|C3].
  relations: [[C1, based in, L1], [C2, acquired, C1], [C1, price, M1], [C1, chief executive, P1], [C2, based in, L2]]
- text: >-
    [Anselm Freight|C1] plans to acquire [Portway Cranes|C2] for [$150 million|M1] if its shareholders agree at a
    meeting in [September|D1]. [Portway|C2] already supplies it with container cranes. Some investors doubt that
    [Victor Anselm|P1], the chief executive of [Anselm Freight|C1], can find the savings that he has promised.
  relations: [[C2, supplies, C1], [C1, chief executive, P1]]
- text: >-
    [Tanager Coffee|C1] opened its hundredth shop, in [Portland|L1], on [Saturday|D1]. The chain is based in
    [Sacramento|L2] and roasts beans that it buys from [Finca Alta|C2], a growers' cooperative with headquarters in
    [Medellín|L3]. Much of its growth came from the [$22 million|M1] purchase of [Daybreak Cafés|C3]. Chief executive
    [Owen Pak|P1] said that prices would not rise.
  relations: [[C1, based in, L2], [C2, supplies, C1], [C2, based in, L3], [C1, acquired, C3], [C3, price, M1], [C1, chief executive, P1]]
- text: >-
    [Zuri Solar|C1] was rumoured for months to be selling itself to [Helion Grid|C2]. Instead it was [Baobab Power|C3]
    that bought the panel installer, paying [$38 million|M1]. [Baobab|C3] has its head office in [Accra|L1]. Its chief
    executive, [Abena Owusu|P1], met [Zuri|C1]'s staff in [Kumasi|L2] on [12 April|D1].
  relations: [[C3, acquired, C1], [C1, price, M1], [C3, based in, L1], [C3, chief executive, P1]]
