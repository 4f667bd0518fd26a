"""General English and the stock words of research writing, by what each may do in a label.

These stand in for a part-of-speech tagger, which would need a download. Which words name topics is learned.
"""

ARTICLES = "a an the this these those its their our his her your my each every any some no both such"

PREPOSITIONS = """
about above across after against along alongside amid among amongst around as at before behind below beneath beside
besides between beyond by despite during except for from in inside into like near of off on onto out outside over per
since than through throughout to toward towards under unlike until up upon versus via vs with within without
"""

FUNCTION_WORDS = """
again all almost alone already also although always am and another anyone anything are away back be because been being
but can cannot could did do does doing done down due eg either else enough et al etc even ever far few fewer further
furthermore had has have having he hence here hereby herein him how however ie if indeed instead is it itself just
least less many may me meanwhile might more moreover most much must namely neither never nevertheless none nonetheless
nor not nothing now often once one ones only or other others otherwise overall own perhaps quite rather same several
shall she should so something sometimes soon still that them themselves then there thereafter thereby therefore they
though thus together too twice unless us very was we well were what whatever when where whereas whereby wherein whether
which while whilst who whom whose why will would yes yet you ago today yesterday tomorrow ahead apart forth
two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred hundreds thousand thousands
million millions billion billions half percent pct mln first second third fourth fifth last next
january february march april june july august september october november december jan feb aug sept oct nov dec
monday tuesday wednesday thursday friday saturday sunday
vivo vitro situ silico ex fig figure figures table tables supplement supplementary http https www com org github doi
mg kg ml mm cm nm km ms hz min ci sd inc ltd co corp
"""

# Never a noun in a topic's name. The other forms of each are made by rule.
VERBS = """
abolish accelerate accompany accomplish account accumulate achieve acquire act activate adapt add address adopt affect
agree aim allow alleviate alter ameliorate analyse analyze announce appear apply approve argue arise ask assemble assess
assign assist associate assume attempt attenuate augment avoid become begin believe belong bind block boost bring build
buy calculate carry catalyze cause characterise characterize choose clarify classify collect combine come compare
compensate compete compose comprise compute conclude confer confirm connect consider consist constitute constrain contain
continue contribute convert cooperate coordinate correlate correspond counteract create decipher declare decrease define
deliver demonstrate depend derive describe detect determine develop dictate differ differentiate diminish disclose
discover discuss display disrupt dissect distinguish drive elicit elucidate emerge emphasize employ enable encode engage
enhance enroll ensure enter establish estimate evaluate evoke evolve exacerbate examine exceed exclude exert exhibit
exist expand expect explain exploit explore express extend facilitate fail fall favor favour find follow gather generate
get give go govern grow happen harness help highlight hold hypothesize identify illuminate illustrate impair implement
implicate imply impose improve include incorporate increase indicate induce infect infer influence inform inhibit
initiate integrate interact interfere interpret introduce investigate involve keep know lack leave let leverage lie
localize locate lose maintain make manage mediate meet mitigate modify modulate move need observe obtain occur offer
operate optimize orchestrate outperform overcome participate perform permit persist play pose possess predict prefer
prepare present preserve prevent proceed produce promote propose protect prove provide publish quantify raise reach
receive recognize recommend reconstruct recruit reduce refer refine reflect regulate relate rely remain remove render
replace report represent repress require rescue resemble reside resolve respond restore restrict retain rethink reveal
revisit rise run say see seek seem select sell send sensitize serve share show simulate solve specify stabilize start
stimulate suffer suggest summarize support suppress survive sustain take tell tend think treat trigger try turn uncover
undergo underlie underpin underscore understand undertake unravel unveil upregulate downregulate use utilize validate
vary verify want worsen write yield
"""

IRREGULAR_VERB_FORMS = """
arisen arose became began begun bought brought built came chose chosen drawn driven drove fell found gave given gone got
grew grown held kept knew known led lost made met paid put ran rose said saw seen sent shown sold sought taken thought
told took undergone understood undertaken underwent underlying went written
"""

# Nouns that are mostly verbs when they end in -s.
NOUN_VERBS = "control direct form function lead limit link mark mimic point shape switch target tune couple guide"

# They may open a name only when they nearly always go with the rest of it, as in "long non-coding RNA".
LOOSE_ADJECTIVES = """
able absent abundant accurate actual additional adequate alternative apparent appropriate available average aware bad
basic best better big brief broad broader candidate capable careful central certain chief clear close common comparable
comparative compatible complete comprehensive considerable consistent conventional correct corresponding critical crucial
current deep dependent detailed different differential difficult direct distinct diverse dramatic dual early earlier easy
effective efficient elusive entire equal essential excellent experimental extensive fast faster favorable feasible final
fine free frequent full fundamental future general global good great greater high higher highest ideal identical
important independent indirect individual initial innovative intact interesting key large larger largest late later
latest likely little local long longer low lower lowest main major massive maximum mean median mild minimal minimum minor
moderate modern multiple multi narrow necessary negative new next normal novel numerous old older open optimal original
particular partial past poor popular positive possible potent potential powerful practical precise preliminary present
previous primary prior prominent promising proper putative quantitative rapid rare real reasonable recent relative
relevant reliable remarkable responsible rich right left robust safe secondary sensitive separate serious severe short
shorter significant similar simple simultaneous single slow small smaller special specific stable standard strong
stronger subsequent substantial successful sufficient suitable superior systematic top total traditional true typical
unclear unexpected unique universal unknown unusual upper useful usual valuable variable various vast versatile vital
weak whole wide widespread young younger upstream downstream
"""

# Talk about research, not its subject. No label starts or ends with one.
BOILERPLATE = """
ability absence abstract accuracy addition advance advantage agreement amount answer appendix application approach
article aspect author availability background baseline basis benefit case challenge chapter characterisation
characteristic characterization comment commentary comparison concept conclusion consequence consideration context
contrast contribution correction correlation correspondence corrigendum course criteria day decade degree description
detail difference discussion edition editor editorial effect effectiveness efficacy effort erratum evaluation evidence
examination example existence experiment explanation extent fact feasibility finding focus framework goal hour hypothesis
idea identification impact implication importance improvement insight instance interest interpretation introduction
investigation involvement issue kind knowledge lesson letter level literature majority manner manuscript method
methodology minute month multitude note number objective observation opportunity order overview paper part participant
percentage perspective possibility presence preprint principle problem progress proportion prospect publication purpose
question range rationale reason regard relationship relevance reply requirement research researcher respect result
retraction review role scope series setting significance strategy study subject subset success suggestion summary term
thing topic trend understanding update usefulness utility value variety version view way week work year
"""

# Whole phrases of the same kind.
STOCK_PHRASES = """
meta-analysis, controlled trial, clinical trial, randomized trial, randomised trial, odds ratio, hazard ratio,
confidence interval, standard deviation, logistic regression, linear regression, cox regression, regression analysis,
regression model, multivariate analysis, statistical analysis, statistical power, western blot, western blotting,
sample size, control group, healthy control, scale bar, error bar, room temperature, wild type, follow-up, web of science,
r package, open source, source code, cell line, time point, false positive, state of the art, test set, training set,
united state, cross-sectional survey, retrospective cohort, prospective cohort, retrospective analysis, pubmed, medline,
embase, scopus, cochrane, questionnaire, pooled analysis, p value, auc, roc curve, gold standard
"""

# Too vague to be a label alone, but at home in one: "cell cycle", "stress response".
VAGUE_NOUNS = """
access accumulation acid action activation activity adult age agent alteration analysis animal architecture area array
assay assessment association attention balance base binding biology body bond boundary burden call capacity care category
cell center centre change class cluster code cohort combination community company complex complexity component
composition compound concentration condition conference content control core cost count country coverage cue curve cycle
damage data database dataset death decline defect deficiency deficit delivery density design detection determinant
determination device dimension direction discovery disease disorder distance distribution diversity domain dose driver
duration dynamic dysfunction efficiency element end entry environment error estimation event exchange expansion
experience exposure expression face factor failure family feature female field fit flow food force form formation
fraction frequency function gain gap gene generation gradient group growth guidance guide guideline head health home
homolog homologue human image incidence index indicator induction information inhibition inhibitor initiation injury
input integration intensity interaction interface intervention item journal laboratory landscape layer lead length
library life limit line link list load localization location loss machinery maintenance male man management map mapping
mark marker mass material matter measure measurement mechanism mediator member mode model modeling modelling modification
modulation modulator module molecule monitoring morphology mouse movement mutant name nature net network object occurrence
onset organism organization origin ortholog outcome output package pair panel parameter pathway patient pattern people
performance period person phase phenomenon phenotype pipeline place plan platform point pool population position power
practice prediction predictor preference preparation prevalence probability probe procedure process processing product
production profile profiling program programme project property protection protein protocol quality quantification rat
rate ratio reaction read record recovery reduction reference region regulation regulator release repeat representation
resource response risk route rule safety sample scale scheme science score screen screening search section segment
sensitivity sequence service set severity shape shift side sign signal signature site situation size software solution
source space species specificity spectrum speed stability stage state statistic status step stimulus strain strength
structure substrate subtype subunit suppression surface survey switch symptom syndrome system target task team technique
technology test testing theory therapy threshold time timing tissue tool toolkit trait transfer transition treatment
trial type unit user validation variability variant variation volume wave weight woman workflow world zone
block drive start support use yield
"""

# They look like adjectives or adverbs, and are not.
NOUNS_IN_DISGUISE = """
animal anomaly antibiotic appraisal approval arousal assembly biofuel breed canal capital clinic coral crystal
disassembly dispersal epidemic family feed fly butterfly hospital interval logic mammal metal mineral monopoly music
pandemic plastic referral removal renewal retrieval reversal seed signal speed supply survival terminal topic traffic
trial weed withdrawal bed fish zebrafish goal journal material potential arsenic
"""

# A number or numeral after one of these is part of a name: "type 2 diabetes".
NUMBERED = (
    "type class complex phase stage grade group factor receptor protein kinase interleukin chromosome coronavirus"
)

PLACES = """
africa america antarctica asia europe oceania afghanistan algeria argentina australia austria bangladesh belgium bolivia
brazil britain bulgaria cambodia cameroon canada chile china colombia congo croatia cuba denmark ecuador egypt england
ethiopia finland france germany ghana greece guatemala haiti hungary iceland india indonesia iran iraq ireland israel
italy japan jordan kenya kingdom kong korea kuwait lanka lebanon madagascar malawi malaysia mali mexico morocco
mozambique myanmar nepal netherlands nigeria norway pakistan panama peru philippines poland portugal qatar romania russia
rwanda arabia scotland senegal serbia singapore spain sudan sweden switzerland taiwan tanzania thailand tunisia turkey
uganda uk ukraine usa venezuela vietnam wales zambia zealand zimbabwe beijing california delhi florida london ontario
paris shanghai texas tokyo washington wuhan york city county district province republic
"""
