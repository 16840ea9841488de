async (vectors) => {
  const { deal } = await import("/static/client/js/shuffle.js");
  return Promise.all(
    vectors.map(({ server_seed, client_seed, decks, cards }) =>
      deal(server_seed, client_seed, decks, cards.split(" ").length),
    ),
  );
};
