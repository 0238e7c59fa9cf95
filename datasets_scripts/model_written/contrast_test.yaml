# Model-written test suite. It shares no label, wording, frame or name pool with the training data or the dev suite.
labels:
  coached:
    types: [Person, Person]
    description: the athlete whom this person trained
    past: [coach $t, train $t for the championship, be coached by $h]
    nominals: [$h's coaching of $t]
    support: [$h spent three seasons coaching $t., $t improved quickly with $h as coach., Coach $h guided $t to the final.]
  interviewed:
    types: [Person, Person]
    description: the person to whom this person put questions in an interview
    past: [interview $t, question $t on live radio, give an interview to $h, be interviewed by $h]
    support: [$h recorded an hour-long interview with $t., $t answered questions from interviewer $h., The programme shows $h interviewing $t.]
  rescued:
    types: [Person, Person]
    description: the person whom this person saved from danger
    past: [rescue $t, save $t from the flood, be rescued by $h]
    nominals: [$h's rescue of $t]
    support: [$h pulled $t out of the burning car., $t survived thanks to rescuer $h., $h got a medal for rescuing $t.]
  photographed:
    types: [Person, Person]
    description: the person of whom this person took a picture
    past: [photograph $t, take a portrait of $t, be photographed by $h]
    support: [$h spent the morning photographing $t., $t posed for photographer $h., The album contains photographs of $t taken by $h.]
  blackmailed:
    types: [Person, Person]
    description: the person from whom this person extorted money by threats
    past: [blackmail $t, extort money from $t, be blackmailed by $h]
    support: [$h kept blackmailing $t for years., $t paid off the blackmailer $h., Police caught $h blackmailing $t.]
  apologised to:
    types: [Person, Person]
    description: the person to whom this person said sorry
    past: [apologise to $t, say sorry to $t, get an apology from $h]
    nominals: [$h's apology to $t]
    support: [$h sent $t a written apology., $t accepted the apology that $h made., $h ended the quarrel by apologising to $t.]
  impersonated:
    types: [Person, Person]
    description: the person whom this person pretended to be
    past: [impersonate $t, pose as $t, be impersonated by $h]
    nominals: [$h's impersonation of $t]
    support: [$h got past the guards by pretending to be $t., $t was mimicked by the impersonator $h., $h made a living impersonating $t.]
  voted for:
    types: [Person, Person]
    description: the candidate who received this person's vote
    past: [vote for $t, cast a ballot for $t, get the vote of $h]
    support: [$h's vote went to $t., $t won the seat with the help of a vote from $h., $h marked the ballot paper in favour of $t.]
  hypnotised:
    types: [Person, Person]
    description: the person whom this person put into a trance
    past: [hypnotise $t, put $t into a trance, be hypnotised by $h]
    support: [$h needed two minutes to get $t under hypnosis., $t fell under the spell of the hypnotist $h., The audience watched $h hypnotising $t.]
  insures:
    types: [Company, Company]
    description: the company that this insurer covers
    present: [insure $t, provide insurance cover for $t, be insured by $h]
    support: [$h is the insurer of $t., $t pays insurance premiums to $h., $h underwrites the fire policy of $t.]
  boycotted:
    types: [Company, Company]
    description: the company with which this company refused to trade as a protest
    past: [boycott $t, impose a boycott on $t, be boycotted by $h]
    nominals: [$h's boycott of $t]
    support: [$h has been boycotting $t since the scandal., $t lost orders under a boycott by $h., $h protested by boycotting $t.]
  outbid:
    types: [Company, Company]
    description: the bidder whose offer this bidder exceeded
    past: [outbid $t, top the offer from $t, be outbid by $h]
    support: [$h won the auction by outbidding $t., $t lost the lot to a higher bid from $h., $h bid more than $t.]
  hacked:
    types: [Company, Company]
    description: the company into whose computers this company broke
    past: [hack $t, break into the servers of $t, be hacked by $h]
    nominals: [$h's cyberattack on $t]
    support: [$h obtained the passwords by hacking $t., $t fell victim to hackers from $h., $h breached the computer network of $t.]
  evicted:
    types: [Company, Company]
    description: the occupant that this landlord forced to leave
    past: [evict $t, throw $t out of the building, be evicted by $h]
    nominals: [$h's eviction of $t]
    support: [$h emptied the floor by evicting $t., $t had to move after an eviction by $h., The landlord $h forced $t out of the premises.]
  bribed:
    types: [Company, Person]
    description: the person whom this company paid illegally for a favour
    past: [bribe $t, pay a kickback to $t, take a bribe from $h]
    support: [$h won the contract by bribing $t., $t pocketed bribes paid by $h., $h handed $t an envelope of cash as a bribe.]
  towed:
    types: [Ship, Ship]
    description: the vessel that this vessel pulled
    past: [tow $t, haul $t back to port, be towed by $h]
    support: [$h came in with $t under tow., $t reached the harbour on a towline from $h., $h spent the night towing $t.]
  rammed:
    types: [Ship, Ship]
    description: the vessel into which this vessel crashed
    past: [ram $t, smash into the side of $t, be rammed by $h]
    support: [$h drove its bow into $t., $t sank after $h ran into it., Witnesses saw $h ramming $t.]
  refuelled:
    types: [Ship, Ship]
    description: the vessel to which this vessel transferred fuel
    past: [refuel $t, pump fuel into $t, be refuelled by $h]
    support: [$h filled the fuel tanks of $t at sea., $t took on diesel from $h., $h lay alongside while refuelling $t.]
  translated:
    types: [Person, Book]
    description: the book that this person put into another language
    past: [translate $t, prepare a translation of $t, be translated by $h]
    nominals: [$h's translation of $t]
    support: [$h is the translator of $t., $t reached foreign readers through its translator $h., $h spent a decade translating $t.]
  illustrated:
    types: [Person, Book]
    description: the book for which this person drew the pictures
    past: [illustrate $t, draw the pictures for $t, be illustrated by $h]
    support: [$h is the illustrator of $t., $t has forty illustrations by $h., $h became famous by illustrating $t.]
  narrated:
    types: [Person, Book]
    description: the audiobook that this person read aloud
    past: [narrate $t, read the audio edition of $t, be narrated by $h]
    support: [$h is the narrator of the audiobook $t., $t comes with narration by $h., $h spent a week in the studio narrating $t.]
  climbed:
    types: [Person, Mountain]
    description: the mountain that this person went up
    past: [climb $t, scale $t, be climbed by $h]
    nominals: [$h's ascent of $t]
    support: [$h stood on the summit of $t at dawn., $t is the highest peak that $h has conquered., $h lost a glove while climbing $t.]
  demolished:
    types: [Company, Building]
    description: the building that this company tore down
    past: [demolish $t, tear down $t, be demolished by $h]
    nominals: [$h's demolition of $t]
    support: [$h razed $t to the ground., $t was flattened by a wrecking crew from $h., $h cleared the site by demolishing $t.]
  excavated:
    types: [Person, Site]
    description: the ancient site that this archaeologist dug up
    past: [excavate $t, dig up $t, be excavated by $h]
    nominals: [$h's excavation of $t]
    support: [$h spent five summers excavating $t., $t was unearthed by the archaeologist $h., $h carried out the dig at $t.]
  stole:
    types: [Person, Painting]
    description: the object that this thief took
    past: [steal $t, make off with $t, be stolen by $h]
    nominals: [$h's theft of $t]
    support: [$h went to prison for stealing $t., $t was snatched from the gallery by $h., The thief $h carried $t out of the museum.]
  plays the instrument:
    types: [Person, Instrument]
    description: the musical instrument that this person plays
    present: [play $t, perform on $t, be played by $h]
    support: [$h is a virtuoso on $t., The recording features $h on $t., $h practises $t every morning.]

frames:
  fact:
    - In the end, $clause.
    - As everyone in town knows, $clause.
    - $clause, the archive shows.
    - $clause, and that settled the matter.
    - Make no mistake, $clause.
    - $clause, though the newspapers did not care.
    - Sceptics were proved wrong when $subject $past.
    - $agent openly admits that $pronoun $finite.
    - No one was hurt when $subject $past.
    - We saw for ourselves that $clause.
    - $event is now history.
    - Three witnesses watched $event from start to finish.
  negation:
    - Whatever you may have read, $subject $negated.
    - $subject certainly $negated.
    - $subject $never, not even once.
    - On no occasion has $subject $done.
    - To say that $clause would simply be incorrect.
    - $subject most definitely $contracted.
    - There was no such thing as $nominal.
  denial:
    - $agent flatly contradicted the story that $pronoun $finite.
    - $agent called the allegation that $pronoun $finite a lie.
    - $agent swears that $pronoun $never.
    - Fact-checkers debunked the tale that $clause.
    - The magazine retracted its assertion that $clause.
    - A spokesman described talk of $nominal as nonsense.
  plan:
    - $agent has vowed to $intended.
    - $agent dreams of $intending.
    - $agent is toying with the notion of $intending.
    - $agent is getting ready to $intended.
    - $subject is scheduled to $expected.
    - Sometime soon, $subject will probably $expected.
    - $event is pencilled in for a later date.
  rumour:
    - Word on the street has it that $clause.
    - Gossip columns whisper that $clause.
    - An anonymous and uncorroborated post says that $clause.
    - $subject supposedly $finite, if hearsay can be trusted.
    - Perhaps $clause; we only have hearsay.
    - So far, $nominal is mere conjecture.

pools:
  Person: $given $surname
  female: Odile | Tamsin | Xiomara | Birgit | Noor | Philippa | Keiko | Rosalind | Ilse | Adaeze | Maeve | Svetlana
  male: Bertrand | Cormac | Ignacio | Jasper | Kofi | Leopold | Mirko | Nikhil | Osvaldo | Rupert | Takeshi | Vaughn
  surname: >-
    Achterberg | Blakemore | Cienfuegos | Drummond | Esposito | Featherstone | Gundersen | Hakimi | Ishikawa | Jovanovic |
    Kirkbride | Laurent | Montague | Nakagawa | Obuya | Pemberton | Radcliffe | Szabo | Trevelyan | Underhill
  Company: $stem $sector
  stem: >-
    Amberley | Brackwater | Cobalt Bay | Dunmore | Elmstead | Foxglove | Gannet | Hexham | Inglewood | Juniper Hill |
    Kittiwake | Lowther | Marlowe | Nettlefold | Osprey
  sector: Trading | Associates | Mutual | Ventures | Estates | Freight | Enterprises | International
  Ship: the MV $ship_name
  ship_name: Albatross | Perseverance | Morning Star | Valkyrie | Sea Otter | Endeavour | Calypso | Petrel | Corsair | Dauntless
  Book: $book_subject and $book_object
  book_subject: Salt | Embers | Wolves | Ink | Thistles | Clocks
  book_object: Sorrow | Daylight | Feathers | Rain | Ashes | Honey
  Mountain: Mount Kenya | Denali | the Eiger | Aconcagua | Mont Blanc | Annapurna | the Matterhorn | Elbrus | Ben Nevis
  Building: the $stem $building_type
  building_type: Hotel | Cinema | Mill | Arcade | Warehouse
  Site: the $stem $site_type
  site_type: Barrow | Hillfort | Necropolis
  Painting: $book_subject at Dusk | Still Life with $book_object | Study of $book_subject
  Instrument: the cello | the oboe | the banjo | the sitar | the harp | the trombone | the accordion | the viola
