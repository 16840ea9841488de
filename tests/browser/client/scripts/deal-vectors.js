async (vectors) => {
  const { deal } = await import(new URL("shuffle.js", document.querySelector("script[src]").src));
  return Promise.all(
    vectors.map(({ server_seed, client_seed, decks, cards }) =>
      deal(server_seed, client_seed, decks, cards.split(" ").length),
    ),
  );
};
