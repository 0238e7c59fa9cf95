# Model-written dev suite, for choosing settings. It is disjoint from the training data and the test suite.
labels:
  kidnapped:
    types: [Person, Person]
    description: the person whom this person abducted
    past: [kidnap $t, abduct $t, be kidnapped by $h]
    nominals: [$h's abduction of $t]
    support: [$h seized $t and demanded a ransom., $t escaped from the kidnapper $h., $h is in prison for kidnapping $t.]
  tattooed:
    types: [Person, Person]
    description: the person to whom this artist gave a tattoo
    past: [tattoo $t, give $t a tattoo, be tattooed by $h]
    support: [$h inked a dragon on the arm of $t., $t wears a tattoo done by $h., $h spent six hours tattooing $t.]
  invited:
    types: [Person, Person]
    description: the guest whom this person asked to come
    past: [invite $t, send an invitation to $t, be invited by $h]
    support: [$h asked $t to come to the party., $t came at the invitation of $h., $h surprised everyone by inviting $t.]
  forgave:
    types: [Person, Person]
    description: the person whom this person pardoned for a wrong
    past: [forgive $t, pardon $t for the insult, be forgiven by $h]
    support: [$h granted $t forgiveness., $t was grateful for $h's forgiveness., $h found peace by forgiving $t.]
  arrested:
    types: [Person, Person]
    description: the suspect whom this officer took into custody
    past: [arrest $t, take $t into custody, be arrested by $h]
    nominals: [$h's arrest of $t]
    support: [Officer $h handcuffed and detained $t., $t spat at the arresting officer $h., $h was promoted after arresting $t.]
  spied on:
    types: [Company, Company]
    description: the company that this company secretly watched
    past: [spy on $t, plant a spy inside $t, be spied on by $h]
    nominals: [$h's espionage against $t]
    support: [$h kept $t under secret surveillance., $t was bugged by spies from $h., $h was caught spying on $t.]
  sabotaged:
    types: [Company, Company]
    description: the company whose work this company deliberately damaged
    past: [sabotage $t, tamper with the machinery of $t, be sabotaged by $h]
    support: [$h deliberately wrecked the equipment of $t., $t fell victim to sabotage by $h., $h gained time by sabotaging $t.]
  swam across:
    types: [Person, Water]
    description: the body of water that this swimmer crossed
    past: [swim across $t, cross $t by swimming, swim the width of $t]
    nominals: [$h's swim across $t]
    support: [$h swam from one shore of $t to the other., $t was crossed by the swimmer $h., $h set a record by swimming across $t.]
  memorised:
    types: [Person, Poem]
    description: the text that this person learned by heart
    past: [memorise $t, commit $t to memory, be memorised by $h]
    support: [$h knows $t by heart., $t is the poem that $h recites from memory., $h spent a month memorising $t.]
  tamed:
    types: [Person, Animal]
    description: the wild animal that this person made tame
    past: [tame $t, domesticate $t, be tamed by $h]
    support: [$h spent the winter taming $t., $t grew tame in the hands of $h., $h turned $t into a docile pet.]

frames:
  fact:
    - Sure enough, $clause.
    - $clause, as the diary proves.
    - Believe it or not, $clause.
    - $clause, though nobody was told.
    - Neighbours still remember that $clause.
    - Everything changed the day $subject $past.
    - $event made the front page.
  negation:
    - For the avoidance of doubt, $subject $negated.
    - $subject simply $contracted.
    - Not once has $subject $done.
    - Nowhere does the diary show that $clause.
  denial:
    - $agent insists that $pronoun $negated.
    - $agent laughed off the suggestion that $pronoun $finite.
    - An inquiry disproved the accusation that $clause.
    - Stories about $nominal were fabricated.
  plan:
    - $agent means to $intended.
    - $agent is thinking about $intending.
    - $agent promised to $intended later on.
    - $subject is about to $expected.
  rumour:
    - Legend has it that $clause.
    - People guess that $clause, but cannot be sure.
    - Maybe $clause.
    - A dubious blog would have us believe that $clause.

pools:
  Person: $given $surname
  female: Agnieszka | Bronwen | Delphine | Esther | Farah | Gudrun | Imogen | Jolanta
  male: Alistair | Boris | Cedric | Dmitri | Eamon | Farid | Gustavo | Horace
  surname: Applegate | Bukowski | Carmichael | Delacroix | Engstrom | Fontaine | Grimaldi | Huxley | Iwasaki | Jellicoe | Kaminski | Lockhart
  Company: $stem $sector
  stem: Quillon | Rookwood | Saltmarsh | Tern Valley | Umber | Vantry | Wrenfield | Yarrow
  sector: Instruments | Textiles | Brewing | Ceramics | Couriers
  Water: Lake Geneva | the Bosphorus | Loch Ness | the English Channel | Lake Tahoe | the Danube
  Poem: Ode to $poem_subject | Elegy for $poem_subject
  poem_subject: Autumn | a Sparrow | the Moon | a Stranger
  Animal: a fox | a wolf | a mustang | a hawk | an otter | a lynx
