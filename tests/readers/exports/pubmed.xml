<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle>
  <MedlineCitation Status="MEDLINE">
    <PMID Version="1">33000017</PMID>
    <Article>
      <Journal>
        <JournalIssue><PubDate><MedlineDate>2021 Dec-2022 Jan</MedlineDate></PubDate></JournalIssue>
        <ISOAbbreviation>J Worm Biol</ISOAbbreviation>
      </Journal>
      <ArticleTitle>Loss of <i>daf</i>-2 raises α-tubulin in wild-type worms</ArticleTitle>
      <Abstract><AbstractText>Mutants live longer (<i>p</i> &lt; 0.05), but their fitness falls.</AbstractText></Abstract>
      <AuthorList>
        <Author><LastName>Müller</LastName><ForeName>Anna</ForeName></Author>
        <Author><LastName>van der Berg</LastName><ForeName>Piet</ForeName></Author>
      </AuthorList>
    </Article>
  </MedlineCitation>
  <PubmedData>
    <ArticleIdList><ArticleId IdType="pii">S17</ArticleId><ArticleId IdType="doi">10.5555/jwb_17</ArticleId></ArticleIdList>
    <ReferenceList>
      <Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference>
    </ReferenceList>
  </PubmedData>
</PubmedArticle>
<PubmedBookArticle>
  <BookDocument>
    <PMID>33000018</PMID>
    <Book><BookTitle>A book</BookTitle><PubDate><Year>1999</Year></PubDate></Book>
    <ArticleTitle>A second paper</ArticleTitle>
  </BookDocument>
</PubmedBookArticle>
</PubmedArticleSet>
