<?xml version="1.0" encoding="UTF-8"?>
<xml><records>
<record>
  <database name="My.enl" path="My.enl">My.enl</database>
  <contributors><authors>
    <author><style face="normal">Müller, A.</style></author>
    <author><style face="normal">van der Berg, P.</style></author>
  </authors></contributors>
  <titles>
    <title><style face="normal">Loss of </style><style face="italic">daf-2</style><style face="normal"> raises α-tubulin in wild-type worms</style></title>
    <secondary-title><style face="normal">J Worm Biol</style></secondary-title>
  </titles>
  <dates><year><style face="normal">2021</style></year></dates>
  <accession-num><style face="normal">33000017</style></accession-num>
  <abstract><style face="normal">Mutants live longer (p &lt; 0.05), but their fitness falls.</style></abstract>
  <electronic-resource-num><style face="normal">10.5555/jwb_17</style></electronic-resource-num>
  <remote-database-provider><style face="normal">NLM</style></remote-database-provider>
</record>
<record><titles><title>A second paper</title></titles><dates><year>1999</year></dates></record>
</records></xml>
