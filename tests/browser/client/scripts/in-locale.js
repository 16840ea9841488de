// Calls one of the page's functions for each case: a locale, and then the arguments.
async ([file, name, cases]) => {
  const { speak } = await import(new URL("language.js", document.querySelector("script[src]").src));
  const module = await import(new URL(`${file}.js`, document.querySelector("script[src]").src));
  const results = [];
  for (const [locale, ...values] of cases) {
    await speak(locale);
    results.push(module[name](...values));
  }
  return results;
};
