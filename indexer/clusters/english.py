"""General English and the stock words of research writing, by what each may do in a label.

These stand in for a part-of-speech tagger, which would need a download. Which words name topics is learned.
"""

ARTICLES = "a an the this these those its their our his her your my each every any some no both such"

PREPOSITIONS = """
about above across after against along alongside amid among amongst around as at before behind below beneath beside
besides between beyond by despite during except for from in inside into like near of off on onto out outside over per
since than through throughout to toward towards under unlike until up upon versus via vs with within without
"""

CONJUNCTIONS = "and or but that whether how is are"

BEFORE_VERBS = "we they can could will would should might must cannot"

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
compensate compete compose comprise compute conclude confer confirm connect consider consist constitute constrain
contain continue contribute convert cooperate coordinate correlate correspond counteract create decipher declare
decrease define deliver demonstrate depend derive describe detect determine develop dictate differ differentiate
diminish disclose discover discuss display disrupt dissect distinguish drive elicit elucidate emerge emphasize employ
enable encode engage enhance enroll ensure enter establish estimate evaluate evoke evolve exacerbate examine exceed
exclude exert exhibit exist expand expect explain exploit explore express extend facilitate fail fall favor favour find
follow gather generate get give go govern grow happen harness help highlight hold hypothesize identify illuminate
illustrate impair implement implicate imply impose improve include incorporate increase indicate induce infect infer
influence inform inhibit initiate integrate interact interfere interpret introduce investigate involve keep know lack
leave let leverage lie localize locate lose maintain make manage mediate meet mitigate modify modulate move need observe
obtain occur offer operate optimize orchestrate outperform overcome participate perform permit persist play pose possess
predict prefer prepare present preserve prevent proceed produce promote propose protect prove provide publish quantify
raise reach receive recognize recommend reconstruct recruit reduce refer refine reflect regulate relate rely remain
remove render replace report represent repress require rescue resemble reside resolve respond restore restrict retain
rethink reveal revisit rise run say see seek seem select sell send sensitize serve share show simulate solve specify
stabilize start stimulate suffer suggest summarize support suppress survive sustain take tell tend think treat trigger
try turn uncover undergo underlie underpin underscore understand undertake unravel unveil upregulate downregulate use
utilize validate vary verify want worsen write yield
"""

IRREGULAR_VERB_FORMS = """
arisen arose became began begun born bought brought built came chose chosen drawn driven drove fell found gave given
gone got grew grown held kept knew known led lost made met paid put ran rose said saw seen sent shown sold sought taken
thought told took undergone understood undertaken underwent underlying went written
"""

# Nouns that are mostly verbs when they end in -s.
NOUN_VERBS = "control direct form function lead limit link mark mimic point shape switch target tune couple guide"

# They may open a name only when they nearly always go with the rest of it, as in "long non-coding RNA".
LOOSE_ADJECTIVES = """
able absent abundant accurate actual additional adequate alternative apparent appropriate available average aware bad
basic best better big brief broad broader candidate capable careful central certain chief clear close common comparable
comparative compatible complete comprehensive considerable consistent conventional correct corresponding critical
crucial current deep dependent detailed different differential difficult direct distinct diverse dramatic dual early
earlier easy effective efficient elusive entire equal essential excellent experimental extensive fast faster favorable
feasible final fine free frequent full fundamental future general global good great greater high higher highest ideal
identical important independent indirect individual initial innovative intact interesting key large larger largest late
later latest likely little local long longer low lower lowest main major massive maximum mean median mild minimal
minimum minor moderate modern multiple multi narrow necessary negative new next normal novel numerous old older open
optimal original particular partial past poor popular positive possible potent potential powerful practical precise
preliminary present previous primary prior prominent promising proper putative quantitative rapid rare real reasonable
recent relative relevant reliable remarkable responsible rich right left robust safe secondary sensitive separate
serious severe short shorter significant similar simple simultaneous single slow small smaller special specific stable
standard strong stronger subsequent substantial successful sufficient suitable superior systematic top total traditional
true typical unclear unexpected unique universal unknown unusual upper useful usual valuable variable various vast
versatile vital weak whole wide widespread young younger upstream downstream
"""

# Adjectives with no ending to show it.
PLAIN_ADJECTIVES = """
acute aged asleep awake benign black blind blue bright brown cold dark deaf dense dry foreign fresh gray
green grey hard healthy heavy hot ill indoor inner mature moist naive obese outdoor outer pure raw red remote rough
sick smooth soft sparse sterile sweet thick thin urban warm wet white wild yellow
"""

# Talk about research, not its subject. No label starts or ends with one.
BOILERPLATE = """
ability absence abstract accuracy addition advance advantage agreement amount answer appendix application approach
article aspect author availability background baseline basis benefit case challenge chapter characterisation
characteristic characterization comment commentary comparison concept conclusion consequence consideration context
contrast contribution correction correlation correspondence corrigendum course criteria day decade degree description
detail difference discussion edition editor editorial effect effectiveness efficacy effort erratum evaluation evidence
examination example existence experiment explanation extent fact feasibility finding focus framework goal hour
hypothesis idea identification impact implication importance improvement insight instance interest interpretation
introduction investigation involvement issue kind knowledge lesson letter level literature majority manner manuscript
method methodology minute month multitude note number objective observation opportunity order overview paper part
participant percentage perspective possibility presence preprint principle problem progress proportion prospect
publication purpose question range rationale reason regard relationship relevance reply requirement research researcher
respect result retraction review role scope series setting significance strategy study subject subset success suggestion
summary term thing topic trend understanding update usefulness utility value variety version view way week work year
"""

# Phrases of the same kind, in the singular and with no hyphen. No label holds one.
STOCK_PHRASES = (
    "meta analysis|controlled trial|clinical trial|randomi[sz]ed|(odd|hazard) ratio|confidence interval"
    "|standard deviation|(logistic|linear|cox) regression|regression (analysis|model)|(multi|uni)vari\\w+"
    "|statistical (analysis|power)|western blot\\w*|sample size|control group|healthy (control|volunteer|subject)"
    "|(scale|error) bar|room temperature|wild type|follow up|web of science|r package|open source|source code"
    "|cell line|time point|false positive|state of the art|(test|training|data) set|united state|cross sectional"
    "|(retro|pro)spective|pubmed|medline|embase|scopus|cochrane|questionnaire|pooled analysis|p value|auc|roc"
    "|open label|double blind|placebo|adverse event"
    "|multicent(er|re)|single arm|propensity score|national survey|bovine serum"
    "|real (time|life)|phase (i+|\\d)|gold standard|case (report|serie\\w*)|real world|single cent(er|re)"
)

# They add nothing to the rest of a name: "Wnt pathway" and "Wnt" are one topic.
EMPTY_NOUNS = """
activation activity analysis assay assessment case cell component composition control data dataset disease domain era
expression factor family feature function gene group homolog homologue level locus management mechanism member model
mutant outcome pathway patient process progression protein regulation regulator sample system technique technology tool
type
"""

# Too vague to be a label alone, but at home in one: "cell cycle", "stress response".
VAGUE_NOUNS = """
abundance academic access accessibility account accumulation achievement acid acquisition action activation activity
adaptor adjustment administration admission adoption adult affinity age agency agent aid aim alignment allele allocation
alpha alteration amplitude analysis angle animal anomaly apparatus appearance approximation architecture area arm
arrangement array arrival assay assembly assessment assignment assistance association assumption atlas attachment
attempt attention attitude attribute awareness axis balance band bar barrier base batch beginning behalf beta bias
binding biology bit block board body bond border bottom boundary box branch break bridge bundle burden calculation call
campaign candidate capability capacity capture care career catalog catalogue category cause cell center centre chain
chance change channel choice circle circumstance class classification clearance client cloning clue cluster code cohort
colleague collection column combination comfort command commitment committee community company compartment competence
complex complexity compliance complication component composition compound concentration concern condition conference
configuration conflict connection consensus conservation consistency constituent constraint construct construction
consumption contact content continuum control conversion coordination copy core cost count counterpart country coupling
coverage creation crisis cross cue culture curriculum curve cut cycle damage data database dataset death debate decay
decline decrease defect deficiency deficit definition degradation delay delivery delta demand density department
departure dependence dependency depletion deposition depth derivative design detection determinant determination
deviation device diameter difficulty dimension direction discharge discovery discrimination disease disorder display
disruption distance distinction distribution disturbance diversity division document domain donor dose drive driver drop
duration dynamic dysfunction edge effector efficiency element elevation elimination emergence emergency emphasis
encounter end energy engagement enhancement enrichment entity entry environment enzyme episode equation equipment
equivalent era error escape establishment estimation event exacerbation exception excess exchange exclusion execution
exit expansion expectation experience expert exploration export exposure expression extension extract extraction face
facilitator facility factor failure family fashion fate feature female field figure file filter fit flexibility flow
fluctuation flux fold food force form format formation formula formulation foundation fraction fragment frame frequency
front frontier function future gain gamma gap gene generalization generation grade gradient ground group growth guidance
guide guideline half hand handling head health heterogeneity hierarchy history hit home homolog homologue homology hope
hospital hospitalization hotspot house hub human identity illness image imbalance impairment implementation import
impression inactivation incidence inclusion increase independence index indicator induction industry influence
information infrastructure inhibition inhibitor initiation initiative injury innovation inpatient input insertion
inspection institute institution instruction instrument instrumentation intake integration integrity intensity intention
interaction interface intermediate interplay interval intervention interview inventory isoform isolate isolation item
journal journey kappa key killing knockdown knockout lab label labeling laboratory lack landscape layer lead length
lesion library life lifetime ligand limit limitation line lineage link list living load localization location locus
logic look loop loss lot machine machinery magnitude maintenance male malignancy man management manifestation
manipulation map mapping margin mark marker mass match material matrix matter maturation meaning measure measurement
mechanism mediator medication medium meeting member message metric middle milestone mind minority mission mix mixture
mobility modality mode model modeling modelling modification modifier modulation modulator module molecule moment
monitoring morphology motif mouse move movement mutant name nature need neighbor net network night node norm notion
novelty object occurrence offer office official onset operation opinion optimization option organism organization
orientation origin ortholog outcome outline outpatient output overexpression overlap owner package page pair panel
paradigm paralog parameter particle partner party passage past path pathway patient pattern peak people performance
period permeability person perturbation phase phenomenon phenotype picture piece pilot pipeline place plan plane plate
platform player point pool population portion position possession potential power practice precision precursor
prediction predictor preference preparation presentation preservation prevalence prioritization priority probability
probe procedure process processing product production professional profile profiling progenitor program programme
progression project promise promotion propagation property proposal protection protein protocol provider provision
proximity public purification puzzle quality quantification quantity race radius random ranking rat rate ratio reach
reaction read reality receptor recipient recognition recommendation reconstruction record recovery recruitment reduction
redundancy reference refinement reflection regime regimen region registry regulation regulator relation release
reliability relief remodeling removal reorganization repeat replacement report representation reproducibility request
reserve reservoir residue resolution resource response responsibility rest restoration restriction retention return
reversal ring rise risk road robustness room round route routine row rule run safety sample sampling satisfaction scale
scenario schedule scheme science score screen screening search seat section sector segment selectivity sense sensitivity
separation sequence service session set severity shape sheet shift side sigma sign signal signature similarity
simulation site situation size skill slope solution sort source space species specification specificity specimen
spectrum speed spot spread stability stabilization staff stage standard start state statement station statistic status
step stimulation stimulus stock storage store story strain stream strength structure style substance substitution
substrate subtype subunit supplement supply support suppression suppressor surface surveillance survey susceptibility
switch symbol symptom syndrome system table tag tail tale target targeting task team technique technology template
tendency termination test testing text theme theory therapeutic therapy theta thickness threat threshold time timing tip
tissue tolerability tolerance tool toolkit top total trace track tracking training trait trajectory transfer
transformation transgene transition trap treatment trial trigger trouble trust truth turn turnover type uncertainty unit
uptake usage use user utilization validation validity variability variant variation vector vehicle velocity video viewer
visit voice volume wall wave web weight width willingness window woman word worker workflow working world yield zone
"""

# They look like adjectives, adverbs or verbs, and are not.
NOUNS_IN_DISGUISE = """
animal anomaly antibiotic appraisal approval arousal assembly biofuel breed canal capital clinic coral crystal
disassembly dispersal epidemic family feed fly butterfly hospital interval logic mammal metal mineral monopoly music
pandemic plastic referral removal renewal retrieval reversal seed signal speed supply survival terminal topic traffic
trial weed withdrawal bed fish zebrafish goal journal material potential arsenic block drive start support use yield
binding coupling processing learning
"""

# A number or numeral after one of these is part of a name: "type 2 diabetes".
NUMBERED = """
type class complex phase stage grade group factor receptor protein kinase enzyme ligand interleukin chromosome
coronavirus
"""

PLACES = """
africa america antarctica asia europe oceania afghanistan algeria argentina australia austria bangladesh belgium bolivia
brazil britain bulgaria cambodia cameroon canada chile china colombia congo croatia cuba denmark ecuador egypt england
ethiopia finland france germany ghana greece guatemala haiti hungary iceland india indonesia iran iraq ireland israel
italy japan jordan kenya kingdom kong korea kuwait lanka lebanon madagascar malawi malaysia mali mexico morocco
mozambique myanmar nepal netherlands nigeria norway pakistan panama peru philippines poland portugal qatar romania
russia rwanda arabia scotland senegal serbia singapore spain sudan sweden switzerland taiwan tanzania thailand tunisia
turkey uganda uk ukraine usa venezuela vietnam wales zambia zealand zimbabwe beijing california delhi florida london
ontario paris shanghai texas tokyo washington wuhan york city county district province republic
"""
