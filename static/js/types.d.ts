// The page's short names for the protocol's types, which are generated from the server's.

import type * as Protocol from "./generated/protocol.js";

declare global {
  type Catalog = Protocol.Catalog;
  type Game = Protocol.GameSpec;
  type OptionSpec = Protocol.OptionSpec;
  type OptionValue = Protocol.OptionValue;
  type Options = Protocol.Options;
  type RoomSummary = Protocol.RoomSummary;
  type Replay = Protocol.RoundSteps;
  type Step = Protocol.Snapshot;
  type Review = Protocol.Review;
  type Mistake = Protocol.Mistake;
  type Hint = Protocol.Hint;

  type ServerFrame = Protocol.ServerFrame;
  type State = Protocol.StateFrame;
  type Room = Protocol.RoomView;
  type Player = Protocol.PlayerView;
  type Table = Protocol.TableView;
  type Seat = Protocol.SeatView;
  type Me = Protocol.MeView;
  type HeldCard = Protocol.CardView;
  type ListedMove = Protocol.ListedMove;
  type GameEvent = Protocol.AnyEvent;
  type EventOf<Type> = Extract<GameEvent, { type: Type }>;

  /** The page leaves a field out, and never sends null. */
  type Move = { [Field in keyof Protocol.ChosenMove]: NonNullable<Protocol.ChosenMove[Field]> };
  type CommandType = Protocol.AnyCommand["type"];
  type FieldsOf<Type> = Omit<Extract<Protocol.AnyCommand, { type: Type }>, "id" | "type">;
  /** The link gives it its id. */
  type Command = { [Type in CommandType]: { type: Type } & FieldsOf<Type> }[CommandType];
  type Face = Protocol.Avatar;

  /** An error of the protocol, or the page's own `unreachable`. */
  type Refusal = { code: Protocol.ErrorCode | "unreachable"; option?: string };
}
