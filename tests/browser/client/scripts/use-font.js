// Sets all text in this font. It comes as bytes, since the page's policy lets no font be fetched.
async (bytes) => {
  document.fonts.add(await new FontFace("Test", new Uint8Array(bytes), { weight: "1 999" }).load());
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { font-family: Test !important }");
  document.adoptedStyleSheets = [sheet];
};
