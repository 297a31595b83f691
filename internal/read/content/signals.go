//nolint:misspell // the patterns are stems, and words of other languages
package content

// This file is the table of signals: all that is known about a block when it is
// scored. Each speaks for the block (pro), against it (con), or either way, by the
// kind of page. How loudly is fitted to labelled pages, and stands in weights.tsv.

// Hints from an element's tag or role.
var (
	navTag     = byTag(con, "nav", "is marked as navigation", "nav menu search")
	asideTag   = byTag(con, "aside", "is marked as beside the point", "aside")
	headerTag  = byTag(either, "header", "is marked as a header", "header")
	footerTag  = byTag(con, "footer", "is marked as a footer", "footer address")
	mainTag    = byTag(pro, "main", "is marked as the main part", "main")
	articleTag = byTag(either, "article", "is marked as an article, as posts and teasers are too", "article")
	formTag    = byTag(con, "form", "is a form", "form fieldset")
	pTag       = byTag(pro, "p", "is written as a paragraph, as an editor's text is", "p")
	listTag    = byTag(either, "list", "is a list", "ul ol dl")
	itemTag    = byTag(either, "item", "is an item of a list, which stands or falls with the list", "li dt dd")
	tableTag   = byTag(either, "table", "is a table or a part of one", "table tr td th")
	quoteTag   = byTag(either, "quote", "is a quotation", "blockquote")
	figureTag  = byTag(either, "figure", "is a figure", "figure figcaption")
	_          = byTag(pro, "details", "unfolds, as the answers of an FAQ do", "details summary")
	_          = byTag(either, "noscript", "shows only without scripts, often to ask for them", "noscript")
	_          = byTag(pro, "h1", "is a heading of the first rank", "h1")
	unspoken   = byTag(con, "aria-hidden", "is hidden from screen readers, as copies and decoration are", "")
)

// Hints from the words of an element's class, id or itemprop.
var (
	bodyName = byName(pro, "body-name", "is named as the text of an article",
		`article_body articlebody article_content article_text entry_content entrycontent post_content postcontent post_body postbody
		post_text story_body story_content blog_content body_text bodytext body_copy rich_text richtext _prose_ markdown wysiwyg _rte_
		text_editor content_body message_body message_content _cooked_ _fliesstext _honbun`)
	_        = byName(pro, "content-name", "is named as content", `content _main _inhalt _contenu _contenido`)
	_        = byName(either, "article-name", "is named as an article or a post", `article _artikel _entry _hentry _post_ _story _blog_ _beitrag`)
	textName = byName(either, "text-name", "is named as text", `_text_ _txt_ _body_ _copy_ paragraph`)
	_        = byName(pro, "lead-name", "is named as the lead of an article",
		`_lead_ _lede_ _intro standfirst _dek_ _deck_ subtitle subhead sub_title _abstract _summary _chapo _vorspann _anreisser _einleitung`)
	_ = byName(pro, "description-name", "is named as a description or as details",
		`description _desc_ _spec_ _specs_ specification _features_ _detail _overview ingredient instruction _beschreibung`)
	_       = byName(pro, "faq-name", "is named as questions and answers", `_faq accordion _question _answer`)
	navName = byName(con, "nav-name", "is named as navigation",
		`_nav navigation navbar nav_ _menu menu_ _skip toolbar _topbar top_bar _jump`)
	trailName = byName(con, "trail-name", "is named as a trail or as links to the next page",
		`breadcrumb _crumb pagination _pager _paging _prev_ _previous _next_ prevnext _back_`)
	_          = byName(con, "toc-name", "is named as a table of contents", `_toc_ table_of_content tableofcontent inhaltsverzeichnis`)
	_          = byName(either, "header-name", "is named as a header", `header masthead _head_ _logo _kopf`)
	footerName = byName(con, "footer-name", "is named as a footer", `footer _foot_ colophon copyright _fuss _bottom_bar`)
	sideName   = byName(con, "sidebar-name", "is named as a sidebar", `sidebar side_bar _side_ _aside _rail_ _secondary_ seitenleiste marginal`)
	_          = byName(con, "widget-name", "is named as a widget, though page builders call everything so", `widget`)
	shareName  = byName(con, "share-name", "is named as buttons to share, like or print",
		`share sharing social _follow facebook _whatsapp pinterest addthis addtoany shariff _likes_ _like_ _print_ bookmark`)
	relatedName = byName(con, "related-name", "is named as other pages to read",
		`related recommend _similar _popular trending _recent _latest more_stories more_articles more_posts more_from read_next
		_also_ _most_ upsell up_sell cross_sell crosssell outbrain taboola yarpp recirc suggest _ranking _verwandt _weitere _mehr_ _empfehl`)
	teaserName = byName(either, "teaser-name", "is named as a teaser or a card", `teaser _card _excerpt _tile _thumb _preview`)
	_          = byName(con, "slider-name", "is named as a slider", `carousel slider _slide swiper _slick gallery _marquee _ticker`)
	adName     = byName(con, "ad-name", "is named as an advertisement",
		`_ad_ _ads_ advert adsense adsbygoogle _adv_ _dfp_ sponsor _werbung _anzeige _affiliate _publicidad`)
	promoName  = byName(con, "promo-name", "is named as a call to act", `promo _cta_ call_to_action _banner _donat _spende paywall _upgrade _offer`)
	signupName = byName(con, "signup-name", "is named as a form to subscribe or to log in",
		`newsletter subscri signup sign_up _login log_in signin sign_in _register _optin mailchimp _abo_`)
	consentName = byName(con, "consent-name", "is named as a notice about cookies", `cookie consent _gdpr onetrust _cmplz borlabs`)
	overlayName = byName(con, "overlay-name", "is named as something that opens over the page",
		`_modal popup pop_up _dialog _drawer offcanvas off_canvas tooltip dropdown flyout _popover`)
	commentName = byName(either, "comment-name", "is named as comments",
		`comment_ comments commentlist commentaire kommentar comentario _disqus _replies _discussion _pingback _trackback _wpd_`)
	replyName     = byName(con, "reply-name", "is named as a form for a reply or for feedback", `_respond_ _reply_ commentform comment_form feedback _helpful`)
	reviewName    = byName(either, "review-name", "is named as reviews or ratings", `_review _rating testimonial _stars_ _vote _voting _bewertung`)
	postName      = byName(either, "post-name", "is named as a message in a thread", `_message _thread _topic _forum postbit`)
	authorName    = byName(con, "author-name", "is named as a byline or a box about the author", `author byline _autor _auteur _bio_ _vcard _writer`)
	userName      = byName(con, "user-name", "is named as a member's details", `_user _profile avatar signature _badge _member`)
	dateName      = byName(con, "date-name", "is named as a date", `_date _datum _time_ timestamp _published _posted _updated pubdate`)
	_             = byName(con, "meta-name", "is named as facts about a post", `_meta meta_ _info_ _stats_ _views_ _count_ reading_time`)
	_             = byName(con, "tags-name", "is named as tags or categories", `_tags _tag_ tagcloud _categor _cats_ _topics_ _keywords _taxonomy _labels_ _schlagw`)
	captionName   = byName(con, "caption-name", "is named as a caption or a credit", `caption _credit _bildunter`)
	_             = byName(con, "legal-name", "is named as small print", `disclaimer disclosure _privacy _legal _notice _alert_`)
	notesName     = byName(either, "notes-name", "is named as footnotes or references", `footnote _reference _reflist _citation _bibliograph _sources_`)
	filterName    = byName(con, "filter-name", "is named as a control to search, filter or sort", `_filter _facet _sort _search _refine`)
	cartName      = byName(con, "cart-name", "is named as a control to buy", `_cart_ minicart _basket wishlist _shipping _delivery _payment _quantity _swatch _variant _compare`)
	productName   = byName(either, "product-name", "is named as a product or a price", `product _price _produkt`)
	buttonName    = byName(con, "button-name", "is named as a button", `_btn button _actions_ _controls_ _tools_ read_more readmore more_link`)
	_             = byName(con, "contact-name", "is named as contact details", `_contact _kontakt _address`)
	titleName     = byName(either, "title-name", "is named as a title", `title headline _heading _titel _subject`)
	_             = byName(either, "hero-name", "is named as the opening of a page", `_hero`)
	hiddenName    = byName(con, "hidden-name", "has a class that hides it on a wide screen, by a sheet that is not at hand", `mobile_only only_mobile`)
	offscreenName = byName(con, "offscreen-name", "is for screen readers only, or a control beside a heading",
		`editsection headerlink _hash_link_ screenreader screen_reader`)
)

// inlineClutter are the hints for which a part of a line is left out.
var inlineClutter = offscreenName

// Signals from the words of a short paragraph, which all speak against it. A longer block has those of its first paragraph.
var (
	relatedPhrases = byPhrase("related-words", "announces other pages",
		`_related_ _you_may_also _you_might_also _also_like _also_read _read_also _read_next _see_also _more_from _more_stories _more_articles _recommended
		_recent_posts _latest_ _popular_ _trending _similar_ _most_read _further_reading _keep_reading _up_next _recently_viewed _also_bought _more_on_ _more_like
		hnliche_ _verwandte _auch_interess _lesen_sie_auch _lies_auch _mehr_zum_thema _mehr_zu_ _weitere_artikel _weitere_beitr _weitere_nachr _meistgelesen _neueste_ _passend_
		_lire_aussi _similaires _sur_le_même _relacionad _te_puede_interesar _lee_también _leia_também _leggi_anche _correlati _lees_ook _zobacz_ _czytaj_
		итайте_также охожие 関連 おすすめ 人気 相关 相關 推荐 推薦 热门 관련 추천 인기 많이_본`)
	_ = byPhrase("more-words", "leads to another page",
		`_read_more _learn_more _continue_reading _view_all _see_all _show_more _load_more _see_more _view_more _click_here _back_to_ _skip_to _previous_ _next_
		_weiterlesen _mehr_erfahren _zurück _vorherige _nächste _lire_la_suite _en_savoir_plus _leer_más одробнее 続きを読む もっと見る 前の記事 次の記事 更多 上一篇 下一篇 더보기 이전글 다음글`)
	sharePhrases = byPhrase("share-words", "asks to share or to follow",
		`_share_ _sharing_ _tweet_ _facebook _twitter _linked_in _pinterest _whats_app _follow_us _print_ _like_this _copy_link
		_teilen _drucken _folge_uns _folgen_sie _gefällt_mir _partager _compartir _compartilh _condividi оделиться シェア 分享 공유`)
	signupPhrases = byPhrase("signup-words", "asks to subscribe or to log in",
		`newsletter _subscri _sign_up _sign_in _log_in _login _register_ _your_inbox _your_email _email_address _donate _support_us
		_abonn _anmelden _registrier _e_mail_adresse _spende _unterstütz _inscri _suscr одпис ログイン 会員登録 登录 订阅 로그인 구독`)
	commentPhrases = byPhrase("comment-words", "announces comments",
		`_comment_ _comments_ _leave_a_reply _reply_ _replies_ _responses_ _thoughts_on_ kommentar _antworten _commentaire _comentario _commenti омментари コメント 评论 評論 댓글`)
	_ = byPhrase("legal-words", "is about rights, cookies or scripts",
		`_copyright _©_ _rights_reserved _cookie _privacy_ _terms_of _terms_and _java_script _javascript _your_browser _affiliate _disclaimer _disclosure _commission_ _powered_by
		_datenschutz _impressum _rechte_vorbehalten _droits_réservés _derechos_reservados 版权 版權 無断 転載 转载 저작권 무단`)
	adPhrases = byPhrase("ad-words", "labels an advertisement", `_advertis _sponsored _anzeige_ _werbung_ _publicité _publicidad еклама 広告 广告 광고`)
	_         = byPhrase("byline-words", "tells who posted it, when and under what",
		`_posted_ _published_ _updated_ _written_by _about_the_author _author_ _min_read _minute_read _ago_ _filed_under _tags_ _tagged_ _categor _joined_ _last_edited
		_veröffentlicht _aktualisiert _autor_ _autorin_ _schlagw _kategorie _lesezeit _publié _publicado タグ カテゴリ 标签 编辑 태그`)
	_ = byPhrase("credit-words", "credits a picture", `_photo_ _image_ _credit_ _getty_ _foto_ _fotos_ _bild_ _shutterstock _unsplash 写真 사진`)
	_ = byPhrase("offer-words", "asks to buy or to get in touch",
		`_add_to_ _buy_now _shop_now _quick_view _free_shipping _in_stock _sold_out _sort_by _get_started _contact_us _free_trial _a_demo _get_in_touch _was_this_ _feedback_
		_warenkorb _kontakt _panier _carrito カート 购物车 장바구니`)
	_ = byPhrase("review-words", "announces or signs reviews",
		`_reviews_ _verified_buyer _verified_purchase _out_of_stars _helpful_ _customers_say _bewertungen _avis_ _opiniones тзывы レビュー 评价 리뷰`)
	_ = byPhrase("contents-words", "announces a table of contents", `_table_of_contents _on_this_page _in_this_article _contents_ _inhaltsverzeichnis _sommaire 目次 目录 목차`)
)

// Signals from a block's own text.
var (
	isParagraph   = define(either, "paragraph", "is a single paragraph")
	isGroup       = define(either, "group", "holds several paragraphs")
	isBare        = define(either, "bare", "is text that has no element of its own")
	isHeadingText = define(either, "heading", "is a heading, which is short by nature")
	paragraphSize = define(pro, "paragraph-size", "is a long paragraph")
	groupSize     = define(either, "group-size", "holds much text")
	tiny          = define(con, "tiny", "has only a word or two")
	lineLength    = define(pro, "line-length", "has long paragraphs, where menus have short lines")
	proseShare    = define(pro, "prose", "has its text in long paragraphs")
	linkedLine    = define(con, "linked-line", "is a paragraph whose text is in links")
	linkedGroup   = define(con, "linked-group", "has its text in links")
	allLinked     = define(con, "all-linked", "has nothing but links")
	manyLinks     = define(con, "links", "has many links for its paragraphs")
	anchorLinks   = define(con, "anchor-links", "links to places on the same page")
	punctuation   = define(pro, "punctuation", "has the punctuation of sentences")
	sentenceEnd   = define(pro, "sentence-end", "ends as a sentence does")
	colonEnd      = define(pro, "colon-end", "ends in a colon, and so introduces something")
	cutOffText    = define(con, "cut-off", "ends in an ellipsis, as teasers do")
	digitShare    = define(either, "digits", "is mostly numbers, as dates and counters are")
	hasPrices     = define(either, "prices", "has prices")
	headingShare  = define(either, "headings", "has much of its text in headings")
	opensHeaded   = define(either, "opens-with-heading", "starts with a heading")
	teaserShare   = define(either, "linked-headings", "has headings that lead to other pages")
	codeShare     = define(pro, "code", "has preformatted code")
	controlShare  = define(con, "buttons", "has its text on buttons and labels")
	hasMenus      = define(con, "menus", "has menus")
	hasFields     = define(con, "fields", "has fields to fill in")
	imageShare    = define(either, "images", "has many pictures for its text")
	hasTimes      = define(either, "times", "has time elements, as bylines and teasers do")
	emphasisShare = define(either, "emphasis", "is in italics or small print, as notes of the publisher are")
	boldShare     = define(either, "bold", "is in bold type, as bare headings and calls to act are")
	isMarkup      = define(con, "markup", "is markup that a script or a template left as text")
	labelledLink  = define(con, "labelled-link", "is a link after a short label, as in \"Read also: ...\"")
	afterRule     = define(con, "after-rule", "follows a horizontal rule")
	afterPicture  = define(either, "after-picture", "is a short text right after a picture, as a caption is")
	afterColon    = define(pro, "after-colon", "follows a paragraph that ends in a colon")
	doubledLine   = define(con, "doubled-line", "repeats a short text from earlier on the page")
	doubledText   = define(con, "doubled-text", "repeats a long text from earlier on the page")
	isDataTable   = define(pro, "data-table", "is a table of data")
	alikeSiblings = define(either, "alike-siblings", "is one of several blocks with the same tag and class")
	alikeChildren = define(either, "alike-children", "consists of blocks with the same tag and class")
)

// Signals from a block's place on the page.
var (
	pageShare       = define(pro, "page-share", "has much of the page's prose")
	parentShare     = define(pro, "parent-share", "has much of its parent's text")
	isHeadline      = define(pro, "headline", "is or holds the page's headline")
	beforeHeadline  = define(con, "before-headline", "comes before the headline")
	nearHeadline    = define(pro, "after-headline", "comes soon after the headline")
	farFromTitle    = define(con, "far-from-headline", "has much prose between the headline and itself")
	headlineKin     = define(pro, "headline-kin", "shares a small part of the page with the headline")
	withinReviews   = define(either, "in-reviews", "is within an element that is named as reviews")
	withinHidden    = define(con, "in-hidden", "is within an element that has a class for hiding")
	withinClutter   = define(con, "in-clutter", "is within an element that is marked as navigation, an aside or a footer")
	withinTeaser    = define(either, "in-teaser", "is within an element that is named as a teaser or a product")
	outsideMain     = define(con, "outside-main", "is outside the part that the page marks as main")
	outsideArticle  = define(con, "outside-article", "is outside the article element that has the headline")
	withinBodyName  = define(pro, "in-body-name", "is within an element that is named as an article's text")
	outsideBodyName = define(con, "outside-body-name", "is outside the element that is named as an article's text")
	withinComments  = define(either, "in-comments", "is within an element that is named as comments")
	atPageStart     = define(con, "page-start", "has no prose before it")
	atPageEnd       = define(con, "page-end", "has no prose after it")
	afterRelated    = define(con, "under-boilerplate-heading", "follows a heading that announces other pages, comments or a form")
	describesPage   = define(pro, "description", "starts with the words of the page's own description")
)

// Signals of the second round, from what the first took for content.
var (
	firstOpinion    = define(pro, "density", "was taken for content")
	massShare       = define(pro, "content-share", "has much of the content")
	parentDensity   = define(pro, "parent-density", "has siblings that are content")
	previousDensity = define(pro, "previous", "follows content")
	nextDensity     = define(pro, "next", "is followed by content")
	headsContent    = define(pro, "heads-content", "is a heading or an introduction, and what follows it is content")
	betweenContent  = define(pro, "between", "has content before and after it")
	beforeContent   = define(con, "before-content", "has almost no content before it")
	afterContent    = define(con, "after-content", "has almost no content after it")
	holdsBody       = define(pro, "holds-body", "is or holds the body: the element with the most paragraphs of content")
	childOfBody     = define(either, "child-of-body", "is a child of the body")
	withinBody      = define(either, "in-body", "is deeper within the body")
	likeBody        = define(pro, "like-body", "has or holds the body's tag and class, so the text goes on in it")
	leadsToBody     = define(either, "leads-to-body", "stands between the headline and the body")
	beforeBody      = define(con, "before-body", "comes before a body that has most of the content")
	afterBody       = define(con, "after-body", "comes after a body that has most of the content")
	bodyDistance    = define(con, "body-distance", "meets the body only far up the tree")
	outsideCore     = define(con, "outside-core", "is outside the smallest element with nearly all of the content")
	classDensity    = define(pro, "class-density", "has a tag and class that are content elsewhere on the page")
	classCount      = define(either, "class-count", "has a tag and class that recur on the page")
	classLength     = define(pro, "class-length", "has a tag and class that hold long texts elsewhere on the page")
	classDoubled    = define(con, "class-doubled", "has a tag and class whose text recurs on the page")
	endOfBody       = define(con, "end-of-body", "is among the last lines of the body")
	oddInBody       = define(con, "odd-one-out", "has a class that its many siblings lack, and is not the lead")
	holdsSeries     = define(either, "holds-series", "is or holds the series: the longest row of like blocks, such as posts or products")
	isEntry         = define(either, "entry", "is an entry of the series")
	withinEntry     = define(either, "in-entry", "is within an entry of the series")
	beforeSeries    = define(either, "before-series", "comes before the series")
	afterSeries     = define(either, "after-series", "comes after the series")
	alikeDensity    = define(pro, "alike-density", "has siblings of its tag and class that are content")
)

// Signals of the whole page, which tell its kind.
var (
	anyPage             = define(either, "page", "is a page")
	saysArticle         = define(either, "says-article", "declares itself an article")
	saysProduct         = define(either, "says-product", "declares itself a product")
	saysDiscussion      = define(either, "says-discussion", "declares itself a discussion or a question")
	saysList            = define(either, "says-list", "declares itself a collection")
	hasPublished        = define(either, "has-date", "declares a date of publication")
	forumAddress        = define(either, "forum-address", "has the address of a thread")
	shopAddress         = define(either, "shop-address", "has the address of a shop or an index")
	shortAddress        = define(either, "short-address", "has an address near the root of its site")
	bodyDominance       = define(either, "body-share", "has its content in one body")
	bodyLength          = define(either, "body-size", "has a long body")
	contentProse        = define(either, "content-prose", "has its content in long paragraphs")
	contentLinks        = define(either, "content-links", "has its content in links")
	contentHeadings     = define(either, "content-headings", "has many headings in its content")
	contentImages       = define(either, "content-images", "has many pictures in its content")
	contentCode         = define(either, "content-code", "has code in its content")
	pagePrices          = define(either, "page-prices", "has many prices")
	pageTeasers         = define(either, "page-teasers", "has many headings that are links")
	pageProducts        = define(either, "page-products", "has many blocks that are named as products")
	pagePosts           = define(either, "page-posts", "has many blocks that are named as messages")
	pageMembers         = define(either, "page-members", "has many blocks that are named as members")
	pageComments        = define(either, "page-comments", "has most of its prose in comments")
	pageBodyName        = define(either, "page-body-name", "has its prose in one element that is named as an article's text")
	pageBodyNames       = define(either, "page-body-names", "has several elements that are named as an article's text")
	pageTimes           = define(either, "page-times", "has many blocks that are named as dates")
	pageReplies         = define(either, "page-replies", "repeats short lines, such as \"Reply\" or \"Add to cart\"")
	pageLeadingComments = define(either, "page-leading-comments", "has comments with no article before them")
	pageCart            = define(either, "page-cart", "has controls to buy")
	pageFilters         = define(either, "page-filters", "has controls to filter or sort")
	seriesShare         = define(either, "series-share", "has much of its text in its series")
	seriesCount         = define(either, "series-count", "has a series of many entries")
	seriesProse         = define(either, "series-prose", "has a series of long paragraphs")
	seriesLinks         = define(either, "series-links", "has a series of links")
	seriesPrices        = define(either, "series-prices", "has a series of prices")
	seriesSigned        = define(either, "series-signed", "has a series whose entries have authors and dates")
	seriesHasBody       = define(either, "series-body", "has its body in an entry of its series")
	seriesFirst         = define(either, "series-first", "has little content between its headline and its series")
	pageRepeats         = define(either, "page-repeats", "has its content in blocks of the same tag and class")
)
