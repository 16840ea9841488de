// Keeps what the banner said as each kind of message was last sent to the operator's page.
async () => {
  const { site } = await import(new URL("site.js", document.querySelector("script[src]").src));
  const { tell } = site;
  window.bannerAt = {};
  site.tell = (type, fields) => {
    window.bannerAt[type] = document.querySelector(".banner")?.textContent;
    tell(type, fields);
  };
};
