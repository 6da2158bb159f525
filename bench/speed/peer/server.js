// The peer: a card game of Classic's shape on boardgame.io, set up to be as cheap as it can be.
// It has no undo, no turn clock, no challenge and no list of legal moves, and it saves nothing.
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const COLORS = ["red", "yellow", "green", "blue"];
const TWICE = [..."123456789", "skip", "reverse", "draw2"];
const DECK = COLORS.flatMap((color) => [
  ...["0", ...TWICE, ...TWICE].map((rank) => `${color}-${rank}`),
  "wild-color",
  "wild-draw4",
]);
const OWED = { draw2: 2, draw4: 4 };

function dealt(players, random) {
  const pile = random.Shuffle(DECK);
  const hands = Array.from({ length: players }, () => pile.splice(-7));
  const top = pile.pop();
  const color = top.startsWith("wild") ? "red" : top.split("-")[0];
  return { pile, hands, discard: [], top, color, direction: 1, next: 0, winner: null };
}

function take(G, seat, random) {
  if (!G.pile.length) {
    G.pile = random.Shuffle(G.discard);
    G.discard = [];
  }
  if (G.pile.length) G.hands[seat].push(G.pile.pop());
}

const after = (G, ctx, seat) => (seat + G.direction + ctx.numPlayers) % ctx.numPlayers;

function play({ G, ctx, random }, index, named) {
  const seat = ctx.playOrderPos;
  const hand = G.hands[seat];
  const card = hand[index];
  if (G.winner !== null || typeof card !== "string") return INVALID_MOVE;
  const [color, rank] = card.split("-");
  const fits =
    color === "wild" ? COLORS.includes(named) : color === G.color || G.top.endsWith(`-${rank}`);
  if (!fits) return INVALID_MOVE;
  hand.splice(index, 1);
  G.discard.push(G.top);
  G.top = card;
  G.color = color === "wild" ? named : color;
  if (rank === "reverse") G.direction = -G.direction;
  G.next = after(G, ctx, seat);
  for (let owed = OWED[rank] ?? 0; owed; owed--) take(G, G.next, random);
  if (rank === "skip" || rank in OWED) G.next = after(G, ctx, G.next);
  if (!hand.length) G.winner = seat;
}

function draw({ G, ctx, random }) {
  if (G.winner !== null) return INVALID_MOVE;
  take(G, ctx.playOrderPos, random);
  G.next = after(G, ctx, ctx.playOrderPos);
}

// A new round is one command in the same match, as Takkart's is. A new match would cost the peer
// five HTTP requests and four syncs.
function deal({ G, ctx, random }) {
  return G.winner === null ? INVALID_MOVE : dealt(ctx.numPlayers, random);
}

const cards = {
  name: "cards",
  disableUndo: true,
  setup: ({ ctx, random }) => dealt(ctx.numPlayers, random),
  moves: { play, draw, deal },
  turn: { maxMoves: 1, order: { first: () => 0, next: ({ G }) => G.next } },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    counts: G.hands.map((hand) => hand.length),
    pile: G.pile.length,
    top: G.top,
    color: G.color,
    direction: G.direction,
    winner: G.winner,
  }),
};

// `port` goes straight to Node's `listen`, which is the only way to name the address.
const [host, port] = process.argv.slice(2);
Server({ games: [cards], origins: false }).run({ port: { host, port: Number(port) } });
