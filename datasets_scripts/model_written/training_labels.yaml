# Model-written relation labels. labels.py documents the fields. $h is the head and $t the tail.

# Business: company to company
acquired:
  types: [Company, Company]
  description: the company that this company bought
  aliases: [bought, took over, purchased, acquisition, takeover]
  inverses: [acquired by, bought by, acquirer, buyer]
  near_misses: [partner, supplies, sued, competitor, spun off]
  past: [acquire $t, buy $t, take over $t, purchase $t, snap up $t, be acquired by $h, be sold to $h, be taken over by $h]
  nominals: [$h's acquisition of $t, the takeover of $t by $h, the sale of $t to $h, $h's purchase of $t]
  modifiers: [[for $x, t, purchase price], [in $x, t, acquisition date]]
merged with:
  types: [Company, Company]
  symmetric: true
  description: the company with which this company combined into one
  aliases: [combined with, amalgamated with, merger, merger partner]
  near_misses: [supplies, sued, spun off, lent to]
  past: [merge with $t, combine with $t, amalgamate with $t, complete a merger with $t]
  nominals: [the merger of $h and $t, $h's merger with $t]
  clauses: [$h and $t merged, $h and $t became a single company]
invested in:
  types: [Company, Company]
  description: the company in which this investor took a stake
  aliases: [took a stake in, holds shares in, investment, portfolio company]
  inverses: [investor, backed by, shareholder]
  near_misses: [acquired, merged with, lent to, supplies]
  past: [invest in $t, take a minority stake in $t, buy shares in $t, lead a funding round for $t, raise equity from $h, sell a small stake to $h]
  nominals: [$h's investment in $t]
subsidiary:
  types: [Company, Company]
  development: true
  description: a company that this company owns and controls
  aliases: [owns, controls, is the parent company of, subsidiary company]
  inverses: [parent company, owned by, is a subsidiary of]
  near_misses: [competitor, supplies, partner, sued]
  aspect: fixed
  present: [own $t, control $t, be the parent company of $t, be a subsidiary of $h, be wholly owned by $h, be the holding company of $t]
  nominals: [$h's ownership of $t]
spun off:
  types: [Company, Company]
  description: the business that this company separated into an independent company
  aliases: [demerged, carved out, spin-off, spinout]
  inverses: [spun off from, demerged from]
  near_misses: [acquired, merged with]
  past: [spin off $t, carve out $t, demerge $t, be spun off from $h, be spun out of $h]
  nominals: [$h's spin-off of $t, the demerger of $t from $h]
supplies:
  types: [Company, Company]
  description: the company to which this company sells goods or services
  aliases: [sells to, delivers to, is a supplier of, customer, client]
  inverses: [supplier, buys from, vendor, supplied by]
  near_misses: [acquired, competitor, invested in, subsidiary]
  present: [supply $t, sell equipment to $t, deliver materials to $t, be a supplier to $t, buy packaging from $h, source materials from $h, be a customer of $h, be supplied by $h]
partner:
  types: [Company, Company]
  symmetric: true
  description: a company with which this company works jointly
  aliases: [partnered with, collaborates with, teamed up with, partnership, alliance]
  near_misses: [acquired, merged with, competitor, sued]
  past: [partner with $t, team up with $t, form an alliance with $t, set up a joint venture with $t]
  nominals: [the partnership between $h and $t, $h's collaboration with $t]
  clauses: [$h and $t are working together on the project]
competitor:
  types: [Company, Company]
  symmetric: true
  description: a rival that sells to the same market as this company
  aliases: [competes with, rival, competes against]
  near_misses: [partner, supplies, subsidiary, acquired]
  aspect: outcome
  present: [compete with $t, be a rival of $t, be the main competitor of $t, vie for customers with $t, face competition from $t]
  nominals: [the rivalry between $h and $t]
lent to:
  types: [Company, Company]
  description: the borrower to which this company gave a loan
  aliases: [gave a loan to, extended credit to, borrower, debtor]
  inverses: [borrowed from, lender, creditor]
  near_misses: [invested in, acquired, sued]
  past: [lend money to $t, grant a loan to $t, extend credit to $t, borrow from $h, take out a loan from $h]
  nominals: [$h's loan to $t]
licensed to:
  types: [Company, Company]
  description: the company that received a licence to this company's technology
  aliases: [granted a licence to, licensee, licenses technology to]
  inverses: [licensor, licensed from]
  near_misses: [acquired, sued, infringed the patents of]
  past: [license its technology to $t, grant a patent licence to $t, obtain a licence from $h, license the design from $h]
  nominals: [$h's grant of a licence to $t]
advised:
  types: [Company, Company]
  description: the client to which this firm gave professional advice
  aliases: [was adviser to, consulted for, advisory client]
  inverses: [adviser, advised by, consultant]
  near_misses: [acquired, invested in, sued, competitor]
  past: [advise $t, act as financial adviser to $t, give tax advice to $t, be advised by $h, take advice from $h]
distributor:
  types: [Company, Company]
  description: the company that resells this company's goods
  aliases: [distributed by, sells through, reseller]
  inverses: [distributes for, resells the goods of]
  near_misses: [competitor, subsidiary, acquired]
  present: [sell its goods through $t, use $t as its distributor, distribute the products of $h, be an authorised reseller for $h, handle distribution for $h]
renamed to:
  types: [Company, Company]
  development: true
  description: the new name that replaced this company's name
  aliases: [rebranded as, became, new name, changed its name to]
  inverses: [formerly known as, former name]
  near_misses: [acquired, merged with, spun off]
  aspect: fixed
  past: [change its name to $t, rebrand as $t, be renamed $t, be formerly known as $h, take the name $t]

# Business: amounts, dates and places
purchase price:
  types: [Company, Money]
  description: the amount paid to buy this company
  aliases: [was sold for, was bought for, price, deal value, sale price]
  inverses: [was paid for, is the price of]
  near_misses: [revenue, raised, fine, net loss, debt]
  aspect: outcome
  past: [be sold for $t, change hands for $t, fetch $t at auction, be bought for $t]
  clauses: [the buyer paid $t for $h, $t was the price paid for $h]
  nominals: [the sale of $h for $t]
acquisition date:
  types: [Company, Date]
  description: when this company was bought
  aliases: [was acquired in, was sold in, date of sale, takeover date]
  near_misses: [inception, went public in]
  aspect: fixed
  past: [be acquired in $t, be sold in $t, change hands in $t, be taken over in $t]
  clauses: [in $t a rival bought $h]
revenue:
  types: [Company, Money]
  description: the total sales of this company in a period
  aliases: [had sales of, turnover, sales, generated revenue of]
  near_misses: [profit, net loss, valuation, debt, raised]
  aspect: outcome
  past: [post revenue of $t, generate $t in sales, have a turnover of $t, book sales of $t]
  clauses: [revenue at $h rose to $t, $h's sales came to $t, $t in revenue was recorded by $h]
profit:
  types: [Company, Money]
  description: what this company earned after costs
  aliases: [net income, earnings, made a profit of]
  near_misses: [revenue, net loss, debt, valuation]
  aspect: outcome
  past: [make a profit of $t, earn $t after tax, post net income of $t, clear $t in profit]
  clauses: [net profit at $h fell to $t, $h's earnings reached $t]
net loss:
  types: [Company, Money]
  description: the amount that this company lost in a period
  aliases: [lost, loss, deficit, posted a loss of]
  near_misses: [profit, revenue, raised, debt]
  aspect: outcome
  past: [lose $t, post a loss of $t, end the year $t in the red, run a deficit of $t]
  clauses: [losses at $h widened to $t]
raised:
  types: [Company, Money]
  description: the funding that this company obtained from investors
  aliases: [funding, secured funding of, capital raised, funding round]
  near_misses: [valuation, revenue, purchase price, fine]
  past: [raise $t, secure $t in funding, close a funding round of $t, collect $t from investors]
  clauses: [investors put $t into $h]
  modifiers: [[at a valuation of $x, h, valuation]]
valuation:
  types: [Company, Money]
  description: what this company is worth
  aliases: [is valued at, is worth, market value, market capitalisation]
  near_misses: [raised, revenue, debt, profit]
  aspect: outcome
  present: [be valued at $t, be worth $t, have a market capitalisation of $t, carry a valuation of $t]
  clauses: [the market values $h at $t]
debt:
  types: [Company, Money]
  description: the amount that this company owes
  aliases: [owes, liabilities, borrowings]
  near_misses: [revenue, valuation, profit, fine]
  aspect: fixed
  present: [owe $t, have debts of $t, carry $t of debt, be $t in debt]
  clauses: [$h's borrowings stand at $t]
fine:
  types: [Company, Money]
  description: the penalty that this company was ordered to pay
  aliases: [was fined, penalty, amount of the fine]
  near_misses: [revenue, raised, purchase price, profit]
  aspect: outcome
  past: [be fined $t, pay a penalty of $t, receive a fine of $t, incur a penalty of $t]
  clauses: [regulators imposed a fine of $t on $h]
employee count:
  types: [Company, Number]
  description: how many people work for this company
  aliases: [headcount, number of employees, workforce, has a staff of]
  near_misses: [jobs cut]
  aspect: outcome
  present: [employ $t people, have a workforce of $t, have $t employees, keep $t staff on its payroll]
  clauses: [$t people work for $h]
jobs cut:
  types: [Company, Number]
  description: how many employees this company dismissed
  aliases: [laid off, layoffs, redundancies, job losses]
  near_misses: [employee count]
  past: [lay off $t workers, cut $t jobs, make $t staff redundant, shed $t posts]
  nominals: [the dismissal of $t workers by $h]
market share:
  types: [Company, Percentage]
  description: the fraction of its market that this company serves
  aliases: [share of the market, has a market share of]
  near_misses: [sales growth]
  aspect: outcome
  present: [hold $t of the market, have a market share of $t, account for $t of industry sales, command $t of the market]
  clauses: [$t of the market belongs to $h]
sales growth:
  types: [Company, Percentage]
  description: the rate at which this company's sales rose
  aliases: [grew by, growth rate, revenue growth]
  near_misses: [market share]
  past: [grow its sales by $t, increase revenue by $t, achieve sales growth of $t, lift turnover by $t]
  clauses: [sales at $h climbed $t]
headquarters:
  types: [Company, City]
  description: the city where this company has its main office
  aliases: [based in, headquartered in, head office, seat]
  inverses: [is home to, hosts the headquarters of]
  near_misses: [opened a branch in, closed a site in]
  aspect: outcome
  present: [be based in $t, be headquartered in $t, have its head office in $t, run its business from $t, host the headquarters of $h]
  clauses: [$h's headquarters are in $t]
  attributes: [$t-based $h, $h of $t]
opened a branch in:
  types: [Company, City]
  description: the city where this company opened a new site
  aliases: [expanded to, new branch, opened an office in]
  near_misses: [headquarters, closed a site in]
  past: [open a branch in $t, expand to $t, set up a regional office in $t, launch a store in $t]
  nominals: [$h's expansion into $t]
closed a site in:
  types: [Company, City]
  description: the city where this company shut a plant or an office
  aliases: [pulled out of, site closure, shut a plant in]
  near_misses: [headquarters, opened a branch in]
  past: [close its plant in $t, shut its depot in $t, pull out of $t, wind down its operations in $t]
  nominals: [$h's withdrawal from $t]
exports to:
  types: [Company, Country]
  description: a foreign market to which this company ships goods
  aliases: [ships to, export market, sells abroad in]
  near_misses: [imports from]
  present: [export to $t, ship its goods to $t, send much of its output to $t, be an exporter to $t, be an export market for $h]
imports from:
  types: [Company, Country]
  description: a foreign market from which this company buys goods
  aliases: [sources from, import source]
  near_misses: [exports to]
  present: [import from $t, source its materials from $t, bring in stock from $t, be an importer of goods from $t, be a source of imports for $h]
inception:
  types: [Company, Date]
  development: true
  description: when this organisation was started
  aliases: [founded in, established in, founding date, year founded]
  near_misses: [acquisition date, went public in]
  aspect: fixed
  past: [be founded in $t, be established in $t, start trading in $t, be set up in $t]
  clauses: [$t saw the founding of $h]
went public in:
  types: [Company, Date]
  description: when this company's shares were first listed
  aliases: [IPO date, floated in, listing date]
  near_misses: [inception, acquisition date]
  aspect: fixed
  past: [go public in $t, float in $t, hold its initial public offering in $t, make its market debut in $t]
  clauses: [shares in $h began trading in $t]
listed on:
  types: [Company, Exchange]
  description: the stock exchange where this company's shares trade
  aliases: [stock exchange, trades on, is quoted on]
  inverses: [lists, lists the shares of]
  present: [be listed on $t, trade on $t, list its shares on $t, be quoted on $t]
  nominals: [$h's listing on $t]
product:
  types: [Company, Goods]
  development: true
  description: what this company makes
  aliases: [produces, makes, product or material produced, output]
  inverses: [produced by, made by]
  near_misses: [purchases]
  present: [produce $t, make $t, be a maker of $t, turn out $t, be produced by $h]
purchases:
  types: [Company, Goods]
  description: the goods that this company buys in
  aliases: [buys, procures, purchased input]
  inverses: [purchased by]
  near_misses: [product]
  present: [buy $t, procure $t, be a large buyer of $t, purchase $t in bulk, be bought in bulk by $h]
recalled:
  types: [Company, Product]
  description: the product that this company called back over a defect
  aliases: [recall, issued a recall of, recalled product]
  inverses: [recalled by]
  near_misses: [launched]
  past: [recall $t, issue a recall for $t, call back $t for repairs, be recalled by $h]
  nominals: [$h's recall of $t]
launched:
  types: [Company, Product]
  development: true
  description: the product that this company brought to market
  aliases: [released, introduced, unveiled, product launch]
  inverses: [launched by, released by]
  near_misses: [recalled]
  past: [launch $t, release $t, introduce $t, bring $t to market, be unveiled by $h]
  nominals: [$h's launch of $t]
  modifiers: [[in $x, t, release date]]
sponsors:
  types: [Company, Event]
  description: the event that this company funds in return for publicity
  aliases: [is a sponsor of, sponsorship, backs]
  inverses: [sponsor, sponsored by]
  near_misses: [organises]
  present: [sponsor $t, be the main sponsor of $t, fund $t, be sponsored by $h]
  nominals: [$h's sponsorship of $t]
organises:
  types: [Company, Event]
  description: the event that this organisation arranges
  aliases: [runs, stages, is the organiser of]
  inverses: [organiser, organised by]
  near_misses: [sponsors]
  present: [organise $t, stage $t, be the organiser of $t, be organised by $h, put on $t]
venue:
  types: [Event, City]
  description: where this event took place
  aliases: [held in, took place in, host city]
  inverses: [hosted]
  aspect: outcome
  past: [be held in $t, take place in $t, be staged in $t, host $h, be the venue for $h]
is recruiting:
  types: [Company, JobTitle]
  description: the vacancy that this company is advertising
  aliases: [is hiring, vacancy, job opening, advertises for]
  aspect: fixed
  present: [be looking for $t, have a vacancy for $t, be recruiting $t, be advertising for $t]
  clauses: [$t is being sought by $h]
salary:
  types: [JobTitle, Wage]
  description: what this job pays
  aliases: [pays, pay, wage, earns]
  aspect: outcome
  present: [earn $t, be paid $t, start on $t, take home $t]
  clauses: [the salary for $h is $t, $t is the going rate for $h]

# People and organisations
founded by:
  types: [Company, Person]
  development: true
  description: the person who started this organisation
  aliases: [founder, established by, started by, co-founder]
  inverses: [founded, is the founder of, established]
  near_misses: [chief executive, chairperson, dismissed, spokesperson]
  aspect: fixed
  past: [be founded by $t, be started by $t, found $h, set up $h, establish $h]
  present: [be the founder of $h]
  attributes: [$h founder $t]
  modifiers: [[in $x, h, inception]]
chief executive:
  types: [Company, Person]
  description: the person who runs this company
  aliases: [CEO, led by, run by, managing director]
  inverses: [leads, runs, is the chief executive of]
  near_misses: [founded by, chairperson, finance chief, spokesperson]
  implies: [employer]
  present: [be led by $t, be run by $t, run $h, be the chief executive of $h, be the CEO of $h, head $h]
  attributes: [$h chief executive $t, $h's CEO $t]
chairperson:
  types: [Company, Person]
  development: true
  description: the person who presides over this organisation's board
  aliases: [chair, chaired by, board chair]
  inverses: [chairs, is the chair of]
  near_misses: [chief executive, founded by, finance chief]
  present: [be chaired by $t, chair $h, be the chair of $h, preside over the board of $h]
  attributes: [$h chair $t]
finance chief:
  types: [Company, Person]
  description: the person in charge of this company's finances
  aliases: [CFO, chief financial officer, finance director]
  inverses: [is the CFO of, manages the finances of]
  near_misses: [chief executive, chairperson, founded by]
  implies: [employer]
  present: [be the chief financial officer of $h, be the finance director at $h, oversee the finances of $h, have $t as its CFO]
  attributes: [$h CFO $t]
spokesperson:
  types: [Company, Person]
  description: the person who speaks publicly for this organisation
  aliases: [press officer, is spoken for by, media contact]
  inverses: [speaks for]
  near_misses: [chief executive, founded by, finance chief]
  implies: [employer]
  aspect: outcome
  present: [speak for $h, be a spokesperson for $h, handle press inquiries for $h, have $t as its press officer]
  attributes: [$h spokesperson $t]
employer:
  types: [Person, Company]
  description: the organisation for which this person works
  aliases: [works for, works at, employed by, workplace]
  inverses: [employs, employee, staff]
  near_misses: [chief executive, founded by, resigned from, dismissed]
  present: [work for $t, work at $t, be employed by $t, be an employee of $t, employ $h, have a job at $t]
  attributes: [$t employee $h, $h of $t]
hired:
  types: [Company, Person]
  description: the person whom this company took on
  aliases: [recruited, took on, new hire, recruit]
  inverses: [hired by, recruited by]
  near_misses: [dismissed, resigned from, founded by]
  implies: [employer]
  past: [hire $t, recruit $t, take on $t, be hired by $h, accept a job at $h]
  nominals: [$h's recruitment of $t]
dismissed:
  types: [Company, Person]
  description: the person whom this company fired
  aliases: [fired, sacked, dismissal, ousted]
  inverses: [fired by, dismissed by]
  near_misses: [hired, resigned from]
  past: [fire $t, dismiss $t, sack $t, be ousted by $h, be let go by $h]
  nominals: [$h's dismissal of $t]
resigned from:
  types: [Person, Company]
  description: the organisation that this person chose to leave
  aliases: [quit, left, resignation, stepped down from]
  near_misses: [dismissed, hired]
  past: [resign from $t, quit $t, step down from $t, hand in $possessive notice at $t]
  nominals: [$h's resignation from $t]
reports to:
  types: [Person, Person]
  description: the manager of this person
  aliases: [manager, supervisor, boss, works under]
  inverses: [manages, supervises, direct report]
  near_misses: [succeeded, spouse]
  aspect: outcome
  present: [report to $t, work under $t, be supervised by $t, manage $h, be the line manager of $h]
succeeded:
  types: [Person, Person]
  development: true
  description: the person whom this person replaced
  aliases: [replaced, predecessor, took over from]
  inverses: [successor, replaced by, succeeded by]
  near_misses: [reports to, met]
  past: [succeed $t, replace $t, take over from $t, be succeeded by $h, hand over to $h]
spouse:
  types: [Person, Person]
  symmetric: true
  description: the person to whom this person is married
  aliases: [married, married to, husband or wife, marriage]
  near_misses: [divorced, reports to, succeeded]
  past: [marry $t, get married to $t]
  present: [be married to $t, be the spouse of $t]
  nominals: [$h's marriage to $t]
  clauses: [$h and $t are a married couple]
divorced:
  types: [Person, Person]
  symmetric: true
  description: the person with whom this person ended a marriage
  aliases: [divorce, former spouse, ex-spouse]
  near_misses: [reports to, succeeded]
  past: [divorce $t, get divorced from $t, end $possessive marriage to $t]
  nominals: [$h's divorce from $t]
  clauses: [$h and $t divorced]
met:
  types: [Person, Person]
  symmetric: true
  description: a person with whom this person had a meeting
  aliases: [met with, meeting, held talks with]
  near_misses: [spouse, reports to, criticised]
  past: [meet $t, hold talks with $t, sit down with $t, have a meeting with $t]
  nominals: [the meeting between $h and $t]
criticised:
  types: [Person, Person]
  description: the person of whom this person spoke badly
  aliases: [condemned, denounced, criticism, is a critic of]
  inverses: [criticised by, critic]
  near_misses: [praised, met]
  past: [criticise $t, denounce $t, speak out against $t, be criticised by $h, draw criticism from $h]
  nominals: [$h's criticism of $t]
praised:
  types: [Person, Person]
  description: the person of whom this person spoke well
  aliases: [commended, paid tribute to, praise]
  inverses: [praised by]
  near_misses: [criticised, reports to]
  past: [praise $t, commend $t, pay tribute to $t, be praised by $h, win praise from $h]
place of birth:
  types: [Person, City]
  description: where this person was born
  aliases: [born in, birthplace, is a native of]
  inverses: [is the birthplace of]
  near_misses: [place of death, residence, visited]
  aspect: fixed
  past: [be born in $t, come into the world in $t]
  present: [be a native of $t, be the birthplace of $h]
  attributes: [$t-born $h, $t native $h]
  modifiers: [[in $x, h, date of birth]]
place of death:
  types: [Person, City]
  description: where this person died
  aliases: [died in, passed away in, deathplace]
  near_misses: [place of birth, residence]
  aspect: fixed
  past: [die in $t, pass away in $t, be killed in $t, lose $possessive life in $t]
  clauses: [$t is where $h died]
  modifiers: [[in $x, h, date of death]]
date of birth:
  types: [Person, Date]
  description: when this person was born
  aliases: [born on, birth date, year of birth]
  near_misses: [date of death]
  aspect: fixed
  past: [be born in $t, come into the world in $t]
  clauses: [$h's birth was in $t, $t saw the birth of $h]
  attributes: [$h (born $t)]
date of death:
  types: [Person, Date]
  description: when this person died
  aliases: [died on, death date, year of death]
  near_misses: [date of birth]
  aspect: fixed
  past: [die in $t, pass away in $t, be killed in $t, lose $possessive life in $t]
  clauses: [$t saw the death of $h]
residence:
  types: [Person, City]
  description: where this person lives
  aliases: [lives in, resides in, home, place of residence]
  inverses: [resident]
  near_misses: [place of birth, place of death, visited]
  present: [live in $t, reside in $t, be a resident of $t, make $possessive home in $t]
  attributes: [$t resident $h]
visited:
  types: [Person, City]
  description: a place to which this person travelled
  aliases: [travelled to, visit, trip, destination]
  inverses: [visitor, visited by]
  near_misses: [residence, place of birth]
  past: [visit $t, travel to $t, make a trip to $t, stop over in $t]
  nominals: [$h's visit to $t]
citizenship:
  types: [Person, Country]
  development: true
  description: the state of which this person is a citizen
  aliases: [nationality, is a citizen of, is a national of]
  inverses: [citizen]
  aspect: outcome
  present: [be a citizen of $t, be a national of $t, hold citizenship of $t, carry a passport from $t]
  past: [grant citizenship to $h]
educated at:
  types: [Person, University]
  description: the institution where this person studied
  aliases: [studied at, alma mater, graduated from, attended]
  inverses: [alumnus, graduate, student]
  near_misses: [teaches at, donated to]
  past: [study at $t, graduate from $t, earn a degree from $t, be educated at $t]
  present: [be a graduate of $t]
  modifiers: [[with a focus on $x, h, field of study]]
teaches at:
  types: [Person, University]
  description: the institution where this person teaches
  aliases: [lectures at, teaching institution]
  inverses: [lecturer, faculty]
  near_misses: [educated at, donated to]
  present: [teach at $t, lecture at $t, give courses at $t, hold seminars at $t, count $h among its lecturers]
donated to:
  types: [Person, University]
  description: the institution to which this person gave money
  aliases: [gave money to, donation, beneficiary]
  inverses: [donor, benefactor]
  near_misses: [educated at, teaches at]
  past: [donate to $t, give a large sum to $t, endow a scholarship at $t, receive a gift from $h]
  nominals: [$h's donation to $t]
field of study:
  types: [Person, Field]
  description: the subject that this person studies or researches
  aliases: [specialises in, field of work, speciality, studied]
  present: [specialise in $t, do research in $t, be an expert in $t, work on $t]
  past: [study $t]
award received:
  types: [Person, Award]
  description: a prize that this person won
  aliases: [won, was awarded, prize, honour]
  inverses: [winner, awarded to, recipient]
  aspect: outcome
  past: [win $t, receive $t, be honoured with $t, be awarded to $h, go to $h]
shortlisted for:
  types: [Person, Award]
  description: a prize for which this person was a candidate
  aliases: [nominated for, nomination, was a finalist for]
  inverses: [nominee, finalist]
  near_misses: [award received]
  aspect: outcome
  past: [be shortlisted for $t, be nominated for $t, be a finalist for $t, make the shortlist for $t]
  nominals: [$h's nomination for $t]
spoke at:
  types: [Person, Event]
  description: the event at which this person gave a talk
  aliases: [gave a talk at, addressed, speaking engagement]
  inverses: [speaker]
  past: [speak at $t, give the keynote at $t, address $t, feature a talk by $h]
  nominals: [$h's speech at $t]
author:
  types: [Work, Person]
  development: true
  description: the person who wrote this work
  aliases: [written by, writer, authored by]
  inverses: [wrote, is the author of]
  near_misses: [director, composer, cast]
  past: [be written by $t, write $h, pen $h]
  present: [be the author of $h, be a novel by $t]
director:
  types: [Work, Person]
  development: true
  description: the person who directed this film
  aliases: [directed by, film director]
  inverses: [directed]
  near_misses: [author, composer, cast]
  past: [be directed by $t, direct $h, be shot under the direction of $t]
  present: [be the director of $h]
  attributes: [$h director $t]
composer:
  types: [Work, Person]
  development: true
  description: the person who wrote the music of this work
  aliases: [music by, composed by, scored by]
  inverses: [composed, scored]
  near_misses: [author, director, cast]
  past: [be scored by $t, compose the music for $h, write the score of $h]
  present: [have music by $t, be the composer of $h]
cast:
  types: [Work, Person]
  description: an actor who performs in this work
  aliases: [stars, starring, actor, lead actor]
  inverses: [starred in, acted in]
  near_misses: [author, director, composer]
  past: [star in $h, act in $h, play the lead in $h, appear on screen in $h]
  present: [star $t]
publisher:
  types: [Work, Company]
  description: the company that published this book
  aliases: [published by, publishing house, issued by]
  inverses: [published]
  past: [be published by $t, be issued in paperback by $t, publish $h, bring out $h]
  nominals: [$t's publication of $h]
genre:
  types: [Work, Genre]
  development: true
  description: the style to which this work belongs
  aliases: [style, is in the genre of]
  aspect: fixed
  present: [be a work of $t, belong to the genre of $t, be shelved under $t, be a classic of $t]
  clauses: [the genre of $h is $t]
set in:
  types: [Work, City]
  description: where the story of this work happens
  aliases: [setting, narrative location]
  inverses: [is the setting of]
  near_misses: [filmed in]
  aspect: outcome
  present: [be set in $t, unfold in $t, tell a story set in $t, be the setting of $h]
  clauses: [the plot of $h takes place in $t]
filmed in:
  types: [Work, City]
  description: where this film was shot
  aliases: [shot in, filming location]
  near_misses: [set in]
  aspect: outcome
  past: [be filmed in $t, be shot in $t, be made on location in $t, be a filming location for $h]
  nominals: [the filming of $h in $t]

# Law
sued:
  types: [Company, Company]
  description: the party against which this party brought a lawsuit
  aliases: [filed a lawsuit against, took to court, defendant, lawsuit]
  inverses: [sued by, plaintiff, claimant]
  near_misses: [settled with, partner, acquired, infringed the patents of]
  past: [sue $t, file a lawsuit against $t, take $t to court, bring a claim against $t, be sued by $h]
  nominals: [$h's lawsuit against $t]
  modifiers: [[for $x, h, damages sought]]
damages sought:
  types: [Company, Money]
  description: the compensation that this claimant demands
  aliases: [claims damages of, claim amount, demanded]
  near_misses: [fine, revenue, debt]
  past: [seek $t in damages, demand compensation of $t, claim damages of $t, ask the court for $t]
  nominals: [$h's claim for $t in damages]
settled with:
  types: [Company, Company]
  symmetric: true
  description: the party with which this party ended a dispute by agreement
  aliases: [settlement, reached a settlement with]
  near_misses: [merged with, acquired, partner]
  past: [settle with $t, reach a settlement with $t, resolve its dispute with $t]
  nominals: [the settlement between $h and $t]
  clauses: [$h and $t settled out of court]
infringed the patents of:
  types: [Company, Company]
  description: the company whose patents this company violated
  aliases: [patent infringement, violated the patents of]
  inverses: [infringer, had its patents infringed by]
  near_misses: [licensed to, sued, partner]
  aspect: fixed
  past: [infringe $t's patents, violate a patent held by $t, use the patented design of $t unlawfully, have its patents infringed by $h]
  nominals: [$h's infringement of $t's patents]
fined by:
  types: [Company, Agency]
  description: the authority that imposed a penalty on this company
  aliases: [penalised by, sanctioned by, fining authority]
  inverses: [fined, penalised]
  near_misses: [certified by, investigated by]
  past: [be fined by $t, be penalised by $t, fine $h, impose a penalty on $h]
  nominals: [$t's penalty against $h]
  modifiers: [[to the tune of $x, h, fine]]
investigated by:
  types: [Company, Agency]
  description: the authority that opened an inquiry into this company
  aliases: [probed by, investigator, under investigation by]
  inverses: [investigated, probed]
  near_misses: [fined by, certified by]
  past: [be investigated by $t, come under investigation by $t, investigate $h, open an inquiry into $h]
  nominals: [$t's investigation of $h]
certified by:
  types: [Company, Agency]
  description: the authority that granted this company a certificate or a permit
  aliases: [accredited by, certifier, authorised by]
  inverses: [certified, accredited]
  near_misses: [fined by, investigated by]
  past: [be certified by $t, obtain a permit from $t, accredit $h, grant a certificate to $h]
  nominals: [$t's certification of $h]
convicted of:
  types: [Person, Offence]
  description: the crime of which this person was found guilty
  aliases: [found guilty of, conviction]
  near_misses: [acquitted of]
  implies: [charged with]
  aspect: outcome
  past: [be convicted of $t, be found guilty of $t, receive a conviction for $t]
  clauses: [a jury convicted $h of $t]
  nominals: [$h's conviction for $t]
  modifiers: [[and jailed for $x, h, prison sentence]]
charged with:
  types: [Person, Offence]
  description: the crime for which this person was prosecuted
  aliases: [indicted for, charge, prosecuted for]
  near_misses: [convicted of, acquitted of]
  aspect: outcome
  past: [be charged with $t, be indicted for $t, stand trial for $t]
  clauses: [prosecutors charged $h with $t]
  nominals: [$h's indictment for $t]
acquitted of:
  types: [Person, Offence]
  description: the crime of which a court cleared this person
  aliases: [cleared of, acquittal, found not guilty of]
  near_misses: [convicted of]
  implies: [charged with]
  aspect: outcome
  past: [be acquitted of $t, be cleared of $t, win an acquittal on the charge of $t]
  clauses: [the court cleared $h of $t, a jury found $h not guilty of $t]
prison sentence:
  types: [Person, Duration]
  description: how long this person was sent to prison for
  aliases: [jailed for, sentenced to, jail term]
  aspect: outcome
  past: [be jailed for $t, be sentenced to $t in prison, receive a prison term of $t, get $t behind bars]
  clauses: [the judge sent $h to prison for $t]
lawyer:
  types: [Person, Person]
  description: the lawyer who acts for this person
  aliases: [represented by, counsel, attorney, defended by]
  inverses: [represents, legal client]
  near_misses: [testified against, spouse, reports to]
  past: [be represented in court by $t, retain $t as counsel, defend $h in court, act as attorney for $h]
  attributes: [$h's lawyer $t]
testified against:
  types: [Person, Person]
  description: the defendant against whom this witness gave evidence
  aliases: [gave evidence against, was a witness against]
  inverses: [prosecution witness]
  near_misses: [lawyer, praised]
  past: [testify against $t, give evidence against $t, take the stand against $t, be incriminated in court by $h]
  nominals: [$h's testimony against $t]
leases:
  types: [Company, Facility]
  description: the property that this company rents
  aliases: [rents, is a tenant of, rented premises]
  inverses: [tenant, leased by]
  near_misses: [owner, built by]
  present: [lease $t, rent $t, be the tenant of $t, be leased to $h]
  nominals: [$h's lease of $t]

# Medicine
treats:
  types: [Drug, Disease]
  description: the condition against which this drug works
  aliases: [is used to treat, indication, is effective against, therapeutic use]
  inverses: [treated with, treatment, therapy]
  near_misses: [contraindicated in, prevents]
  aspect: outcome
  present: [treat $t, be effective against $t, be a treatment for $t, relieve $t, respond to $h, be treated with $h]
  nominals: [the efficacy of $h against $t]
prevents:
  types: [Drug, Disease]
  description: the condition from which this drug protects
  aliases: [protects against, prevention, lowers the risk of]
  inverses: [prevented by, prophylaxis]
  near_misses: [treats, contraindicated in]
  aspect: outcome
  present: [prevent $t, protect against $t, lower the risk of $t, be prevented by $h]
  nominals: [the protective effect of $h against $t]
contraindicated in:
  types: [Drug, Disease]
  description: a condition in which this drug must not be given
  aliases: [contraindication, is unsafe in, must be avoided in]
  near_misses: [treats, prevents]
  aspect: fixed
  present: [be contraindicated in $t, be unsafe for patients with $t, be a contraindication to $h, rule out the use of $h]
  clauses: [patients with $t must not take $h]
interacts with:
  types: [Drug, Drug]
  symmetric: true
  description: a drug whose effect changes when it is taken with this drug
  aliases: [drug interaction, interaction]
  near_misses: [more effective than]
  aspect: fixed
  present: [interact with $t, show a clinically relevant interaction with $t, have a known interaction with $t]
  nominals: [an interaction between $h and $t]
  clauses: [$h and $t interact]
more effective than:
  types: [Drug, Drug]
  description: the drug that this drug outperformed
  aliases: [outperformed, is superior to, inferior comparator]
  inverses: [less effective than, is inferior to]
  near_misses: [interacts with]
  aspect: outcome
  past: [outperform $t, be superior to $t, work better than $t, be less effective than $h]
  nominals: [the superiority of $h over $t]
dose:
  types: [Drug, Dose]
  description: the amount of this drug that is given
  aliases: [dosage, is given at, is dosed at]
  aspect: outcome
  past: [be given at $t, be dosed at $t, be started at $t daily]
  clauses: [the dose of $h was $t, patients received $t of $h]
inhibits:
  types: [Drug, Protein]
  description: the protein whose activity this drug blocks
  aliases: [blocks, suppresses, inhibition, is an inhibitor of]
  inverses: [inhibited by, inhibitor]
  near_misses: [activates, metabolised by]
  aspect: outcome
  present: [inhibit $t, block $t, be an inhibitor of $t, be suppressed by $h]
  nominals: [the inhibition of $t by $h]
activates:
  types: [Drug, Protein]
  description: the protein whose activity this drug raises
  aliases: [stimulates, activation, is an agonist of]
  inverses: [activated by, agonist]
  near_misses: [inhibits, metabolised by]
  aspect: outcome
  present: [activate $t, stimulate $t, be an agonist of $t, be activated by $h]
  nominals: [the activation of $t by $h]
metabolised by:
  types: [Drug, Protein]
  description: the enzyme that breaks down this drug
  aliases: [broken down by, is a substrate of, metabolising enzyme]
  inverses: [metabolises, substrate]
  near_misses: [inhibits, activates]
  aspect: fixed
  present: [be metabolised by $t, be a substrate of $t, break down $h, metabolise $h]
  nominals: [the breakdown of $h by $t]
binds to:
  types: [Protein, Protein]
  symmetric: true
  description: a protein to which this protein attaches
  aliases: [binding partner, forms a complex with]
  near_misses: [upregulates]
  aspect: fixed
  present: [bind to $t, form a complex with $t, be a binding partner of $t]
  nominals: [the binding of $h to $t]
  clauses: [$h and $t bind each other]
upregulates:
  types: [Protein, Protein]
  description: the protein whose expression this protein increases
  aliases: [increases the expression of, upregulation]
  inverses: [upregulated by]
  near_misses: [binds to]
  aspect: fixed
  present: [upregulate $t, increase the expression of $t, raise levels of $t, be upregulated by $h]
  nominals: [the upregulation of $t by $h]
approved by:
  types: [Drug, Agency]
  description: the regulator that allowed this drug on the market
  aliases: [cleared by, approving regulator, approval]
  inverses: [approved]
  near_misses: [banned by]
  past: [be approved by $t, win approval from $t, approve $h, clear $h for sale]
  nominals: [$t's approval of $h]
banned by:
  types: [Drug, Agency]
  description: the regulator that prohibited this drug
  aliases: [prohibited by, ban, outlawed by]
  inverses: [banned, prohibited]
  near_misses: [approved by]
  past: [be banned by $t, be taken off the market by $t, ban $h, prohibit the sale of $h]
  nominals: [$t's ban on $h]
symptom:
  types: [Disease, Symptom]
  description: a sign by which this disease shows itself
  aliases: [presents with, sign, manifests as]
  inverses: [is a symptom of, is a sign of]
  aspect: fixed
  present: [present with $t, manifest as $t, be marked by $t, be a symptom of $h, be an early sign of $h]
affects:
  types: [Disease, Organ]
  description: the organ that this disease damages
  aliases: [damages, affected organ, attacks]
  inverses: [affected by]
  aspect: fixed
  present: [affect $t, damage $t, attack $t, be affected in $h]
  nominals: [the involvement of $t in $h]
diagnosed with:
  types: [Person, Disease]
  description: the disease that this patient has
  aliases: [suffers from, diagnosis, medical condition, has]
  inverses: [patient, diagnosed in]
  near_misses: [screened for]
  aspect: fixed
  past: [be diagnosed with $t, develop $t]
  present: [suffer from $t, have $t]
  clauses: [doctors found $t in $h]
  nominals: [$h's diagnosis of $t]
screened for:
  types: [Person, Disease]
  description: the disease for which this patient was tested
  aliases: [tested for, screening]
  near_misses: [diagnosed with]
  past: [be screened for $t, be tested for $t, undergo screening for $t, take a test for $t]
  clauses: [the clinic checked $h for $t]
takes:
  types: [Person, Drug]
  description: the medicine that this patient uses
  aliases: [medication, is on, was prescribed, uses]
  inverses: [taken by, prescribed to]
  near_misses: [allergic to]
  present: [take $t, be on $t, use $t]
  past: [be given to $h, start a course of $t]
  modifiers: [[at $x, t, dose]]
allergic to:
  types: [Person, Drug]
  description: a substance to which this patient has an allergy
  aliases: [allergy, allergen, is hypersensitive to]
  near_misses: [takes]
  aspect: fixed
  present: [be allergic to $t, have an allergy to $t, be hypersensitive to $t]
  clauses: [$t is listed among $h's allergies]
  nominals: [$h's allergy to $t]
complains of:
  types: [Person, Symptom]
  description: a symptom that this patient has
  aliases: [complaint, experiences, presenting symptom]
  aspect: fixed
  past: [complain of $t, experience $t, present with $t, have $t on admission, be noted in $h]
underwent:
  types: [Person, Procedure]
  description: a medical procedure performed on this patient
  aliases: [procedure, had, operation]
  inverses: [performed on]
  past: [undergo $t, have $t, go through $t, be performed on $h]
  clauses: [the team carried out $t on $h]

# Engineering
manufacturer:
  types: [Product, Company]
  development: true
  description: the company that makes this product
  aliases: [made by, manufactured by, maker]
  inverses: [manufactures, builds]
  near_misses: [recalled]
  present: [be made by $t, be manufactured by $t, manufacture $h, assemble $h, be the maker of $h]
release date:
  types: [Product, Date]
  description: when this product went on sale
  aliases: [released in, launch date, came out in]
  aspect: fixed
  past: [be released in $t, go on sale in $t, come out in $t, reach shops in $t]
  clauses: [$t saw the launch of $h]
retail price:
  types: [Product, Price]
  description: what this product costs
  aliases: [costs, sells for, list price, price]
  aspect: outcome
  present: [cost $t, sell for $t, be priced at $t, retail at $t]
  clauses: [$t is the list price of $h]
weight:
  types: [Product, Weight]
  description: how heavy this product is
  aliases: [weighs, mass]
  near_misses: [maximum load]
  aspect: outcome
  present: [weigh $t, have a mass of $t, tip the scales at $t, weigh in at $t]
  clauses: [the weight of $h is $t]
maximum load:
  types: [Product, Weight]
  description: how much this product can carry
  aliases: [load capacity, carries up to, payload]
  near_misses: [weight]
  aspect: outcome
  present: [carry up to $t, support loads of $t, be rated for $t, have a payload of $t]
  clauses: [$t is the load limit of $h]
complies with:
  types: [Product, Standard]
  description: the standard that this product meets
  aliases: [meets, conforms to, standard met]
  aspect: outcome
  present: [comply with $t, meet $t, conform to $t, satisfy the requirements of $t]
  nominals: [$h's compliance with $t]
compatible with:
  types: [Product, Product]
  symmetric: true
  description: a product with which this product can be used
  aliases: [works with, compatibility, interoperates with]
  aspect: outcome
  present: [be compatible with $t, work with $t, pair with $t, interoperate with $t]
  clauses: [$h and $t can be used together]
depends on:
  types: [Software, Software]
  description: the software that this software needs in order to run
  aliases: [requires, dependency, relies on]
  inverses: [required by, is a dependency of]
  near_misses: [forked from, faster than]
  aspect: outcome
  present: [depend on $t, require $t, rely on $t, be a dependency of $h, be required by $h]
  nominals: [$h's reliance on $t]
forked from:
  types: [Software, Software]
  description: the project from whose code this project was derived
  aliases: [is a fork of, derived from, upstream project]
  inverses: [fork]
  near_misses: [depends on, faster than]
  aspect: fixed
  past: [be forked from $t, branch off from $t, be derived from $t, give rise to $h]
  present: [be a fork of $t]
faster than:
  types: [Software, Software]
  description: the software that this software exceeds in speed
  aliases: [outpaces, slower alternative, runs faster than]
  inverses: [slower than]
  near_misses: [depends on, forked from]
  aspect: outcome
  present: [be faster than $t, outpace $t, run more quickly than $t, be slower than $h, lag behind $h in speed]
maintained by:
  types: [Software, Company]
  description: the organisation that develops this software
  aliases: [developer, developed by, maintainer]
  inverses: [develops, maintains]
  near_misses: [uses software]
  present: [be maintained by $t, be developed by $t, maintain $h, develop $h, be the developer of $h]
uses software:
  types: [Company, Software]
  description: the software that this organisation has in use
  aliases: [uses, adopted, deployed, software in use]
  inverses: [used by, user]
  near_misses: [maintained by]
  present: [use $t, run its systems on $t, be used by $h]
  past: [adopt $t, migrate to $t]
  nominals: [$h's adoption of $t]
drives:
  types: [Part, Part]
  description: the part that this part sets in motion or powers
  aliases: [powers, turns, driven part]
  inverses: [driven by, powered by]
  near_misses: [monitors, cools]
  aspect: outcome
  present: [drive $t, power $t, supply power to $t, be driven by $h, draw power from $h]
monitors:
  types: [Part, Part]
  description: the part whose state this part measures
  aliases: [measures, senses, monitored part]
  inverses: [monitored by]
  near_misses: [drives, cools]
  aspect: outcome
  present: [monitor $t, measure the temperature of $t, track the state of $t, be monitored by $h, be checked continuously by $h]
cools:
  types: [Part, Part]
  description: the part from which this part removes heat
  aliases: [removes heat from, cooled part]
  inverses: [cooled by, cooler]
  near_misses: [drives, monitors]
  aspect: outcome
  present: [cool $t, remove heat from $t, keep $t cool, be cooled by $h, shed heat through $h]
fault:
  types: [Part, Fault]
  description: the defect found in this part
  aliases: [shows, defect, failure mode, suffered]
  inverses: [found in]
  aspect: fixed
  past: [show $t, suffer $t, develop $t, be found in $h]
  clauses: [inspectors detected $t on $h]
repaired:
  types: [Person, Part]
  description: the part that this technician fixed
  aliases: [fixed, mended, repair]
  inverses: [repaired by]
  near_misses: [inspected]
  past: [repair $t, fix $t, mend $t, be repaired by $h]
  nominals: [$h's repair of $t]
inspected:
  types: [Person, Part]
  description: the part that this technician examined
  aliases: [examined, checked, inspection]
  inverses: [inspected by, inspector]
  near_misses: [repaired]
  past: [inspect $t, examine $t, look over $t, be checked by $h]
  nominals: [$h's inspection of $t]
operator:
  types: [Facility, Company]
  development: true
  description: the company that runs this facility
  aliases: [operated by, managed by]
  inverses: [operates]
  near_misses: [owner, built by]
  present: [be operated by $t, be managed by $t, operate $h, run $h, be the operator of $h]
owner:
  types: [Facility, Company]
  description: the company to which this property belongs
  aliases: [owned by, belongs to, proprietor]
  inverses: [owns, property]
  near_misses: [operator, built by, leases]
  aspect: outcome
  present: [be owned by $t, belong to $t, own $h, hold the title to $h, be the owner of $h]
built by:
  types: [Facility, Company]
  description: the company that constructed this facility
  aliases: [builder, constructed by, main contractor]
  inverses: [built, constructed]
  near_misses: [operator, owner, leases]
  past: [be built by $t, be constructed by $t, build $h, erect $h]
  nominals: [$t's construction of $h]
  modifiers: [[at a cost of $x, h, construction cost]]
construction cost:
  types: [Facility, Money]
  description: what it cost to build this facility
  aliases: [cost to build, building cost, was built for]
  aspect: outcome
  past: [cost $t to build, be built for $t, be completed at a cost of $t]
  clauses: [the bill for building $h came to $t, $t was spent on constructing $h]
architect:
  types: [Facility, Person]
  description: the person who designed this building
  aliases: [designed by, designer]
  inverses: [designed]
  past: [be designed by $t, design $h, draw up the plans for $h, be built to a design by $t]
  present: [be the architect of $h]
