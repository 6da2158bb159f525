// The shapes of docs/protocol.md, for the type checker. This file is never served.

type OptionValue = string | number | boolean;
type Options = Record<string, OptionValue>;

type OptionSpec =
  | { type: "bool"; default: boolean }
  | { type: "choice"; default: string; choices: string[] }
  | { type: "int"; default: number; min: number; max: number; off?: number | null };

interface Game {
  id: string;
  min_players: number;
  max_players: number;
  options: Record<string, OptionSpec>;
  fixed: Options;
  presets: Record<string, Options>;
}

interface Catalog {
  games: Game[];
  bots: string[];
  reactions: string[];
}

interface RoomSummary {
  code: string;
  game: string;
  phase: Room["phase"];
  players: number;
  locked: boolean;
  away: { id: string; name: string }[];
}

interface Player {
  id: string;
  name: string;
  seat: number | null;
  bot: string | null;
  online: boolean;
  wins: number;
  watch?: boolean;
  phone?: string;
  stand_in?: boolean;
  left?: boolean;
  eliminated?: boolean;
  wants?: string;
}

interface Room {
  code: string;
  host: string | null;
  game: string;
  phase: "lobby" | "playing" | "round_over" | "match_over";
  options: Options;
  rules: Options;
  locked: boolean;
  chat: boolean;
  players: Player[];
  names: string[];
  seed_hash: string | null;
  rounds: number[];
  champions: string[];
}

interface Seat {
  cards: number;
  uno: boolean;
  score: number;
  called?: boolean;
  out?: boolean;
  backs?: string[];
  hand?: string[];
  worth?: number;
  points?: number;
}

interface Table {
  round: number;
  step: number;
  turn: number | null;
  waiting: number[];
  ask: string;
  direction: number;
  top: string;
  color: string | null;
  pile: number;
  owed: number;
  owed_color?: string;
  seats: Seat[];
  winners: number[];
  ms_left: number | null;
  ms_total?: number;
  round_ms_left?: number;
  side?: string;
  pile_back?: string;
  claim?: { seat: number; face: string; color?: string };
  masked?: boolean;
}

interface HeldCard {
  id: number;
  face: string;
  liar?: boolean;
}

/** One of `me.moves`, in which a list is a choice. */
type ListedMove = { do: string } & Record<string, string | number | (string | number)[]>;

interface Move {
  do: string;
  card?: number;
  color?: string;
  claim?: string;
  target?: number;
  seat?: number;
}

interface Me {
  player: string;
  seat: number | null;
  hand: HeldCard[];
  moves: ListedMove[];
  curtain: number | null;
  seats?: number[];
}

interface GameEvent {
  type: string;
  seat?: number;
  seats?: number[];
  target?: number;
  face?: string;
  color?: string;
  cards?: string[];
  count?: number;
  why?: string;
  guilty?: boolean;
  side?: string;
  player?: string;
  name?: string;
  text?: string;
  reaction?: string;
  only?: number[];
}

interface State {
  type: "state";
  ack?: string;
  build?: string;
  room?: Room;
  table: Table | null;
  me: Me;
  events?: GameEvent[];
}

interface Refusal {
  code: string;
  option?: string;
}

interface Step {
  events: GameEvent[];
  hands: string[][];
  top: string;
  color: string | null;
  turn: number | null;
  direction: number;
  owed: number;
  side: string | null;
  lie: string | null;
}

interface Replay {
  game: string;
  players: string[];
  seed: string | null;
  seed_hash: string | null;
  steps: Step[];
}
