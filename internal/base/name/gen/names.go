package main

// constants get an ID and a Go constant. HTML elements come first, so that
// switches over them are dense.
const constants = `
a abbr acronym address applet area article aside audio b base basefont bdi bdo bgsound big blink
blockquote body br button canvas caption center cite code col colgroup data datalist dd del details
dfn dialog dir div dl dt em embed fieldset figcaption figure font footer form frame frameset h1 h2
h3 h4 h5 h6 head header hgroup hr html i iframe image img input ins kbd keygen label legend li link
listing main map mark marquee math menu meta meter nav nobr noembed noframes noscript object ol
optgroup option output p param picture plaintext pre progress q rb rp rt rtc ruby s samp script
search section select selectedcontent slot small source span strike strong style sub summary sup
svg table tbody td template textarea tfoot th thead time title tr track tt u ul var video wbr xmp

annotation annotation-xml malignmark mglyph mi mn mo ms mtext semantics
circle defs desc ellipse g line mask metadata path pattern polygon polyline rect stop symbol text
tspan use
switch maction mphantom mtable mtd mtr mathvariant display visibility data-src

accept action align alt async autofocus bgcolor border charset checked class clear color cols
colspan content contenteditable controls coords datetime defer disabled download encoding face for
headers height hidden href hreflang http-equiv id inert is itemprop itemscope itemtype lang loading
max media method min multiple name nowrap open placeholder popover poster property readonly rel
required reversed role rows rowspan scope selected shadowrootclonable shadowrootcustomelementregistry
shadowrootdelegatesfocus shadowrootmode shadowrootserializable shadowrootslotassignment size sizes
src srcdoc srcset start tabindex target type valign value width wrap

xlink:actuate xlink:arcrole xlink:href xlink:role xlink:show xlink:title xlink:type
xml:lang xml:space xmlns xmlns:xlink
marker end
`

// common names get an ID only so that pages need not intern them.
const common = `
aria-hidden aria-label as cx cy d data-id decoding fill nonce onclick onload points r
stroke transform version x y
`

// The mixed-case names that foreign content restores. Both spellings get an ID.
const (
	svgElements = `
altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath feBlend
feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap
feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge
feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence
foreignObject glyphRef linearGradient radialGradient textPath
`
	svgAttributes = `
attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits diffuseConstant
edgeMode filterUnits glyphRef gradientTransform gradientUnits kernelMatrix kernelUnitLength
keyPoints keySplines keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth
maskContentUnits maskUnits numOctaves pathLength patternContentUnits patternTransform patternUnits
pointsAtX pointsAtY pointsAtZ preserveAlpha preserveAspectRatio primitiveUnits refX refY repeatCount
repeatDur requiredExtensions requiredFeatures specularConstant specularExponent spreadMethod
startOffset stdDeviation stitchTiles surfaceScale systemLanguage tableValues targetX targetY
textLength viewBox viewTarget xChannelSelector yChannelSelector zoomAndPan
`
	mathAttributes = `definitionURL`
)

// mixedCaseConstants are those of the lists above that code refers to.
var mixedCaseConstants = map[string]string{
	"requiredExtensions": "RequiredExtensions",
	"textPath":           "TextPath",
	"foreignObject":      "ForeignObject",
	"foreignobject":      "LowerForeignObject",
}

var initialisms = map[string]string{
	"html": "HTML", "http": "HTTP", "id": "IDAttr", "svg": "SVG", "xml": "XML", "xmlns": "XMLNS",
}
