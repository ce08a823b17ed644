// The shapes of what the server sends, and of what each game gives the table.

import type { Markup } from "../ui.js";

export type Event = { seat: number; verb: string; cards: string[]; amount: number | null };
export type Result = { points: number[]; scores: number[] };

/** What every game's view has. A game adds its own fields, and those of its result. */
export type View<Own = unknown, OwnResult = unknown> = Own & {
  game: string;
  seat: number;
  options: object;
  deal: number;
  dealer: number;
  scores: number[];
  winners: number[];
  over: boolean;
  to_move: number[];
  moves: string[];
  history: Event[];
  last_deal: (Result & OwnResult) | null;
};

export type Seat = { name: string; bot: string | null; person: boolean; present?: boolean; atTable?: boolean };

export type State = {
  seat: number;
  seats: Seat[];
  host: number;
  solo: boolean;
  remark: string | null;
  challenge: string | null;
  sequel: string | null; // the table at which the same people play next
  ticket: string;
  canUndo: boolean;
  closing: boolean; // the view is of a deal as it ended
  view: View | null; // null until every seat is taken
};

export type BoardProps<GameView, Held = string> = {
  view: GameView;
  seats: Seat[];
  closing: boolean;
  lingering?: boolean; // still showing the trick or round that has just ended
  hands?: Held[][]; // everyone's, in a review
  marked: string[]; // the words of the move that the coach or the review points to
  play?: (move: string) => void; // absent in a review
  dock: (prompt: Markup, buttons?: Markup) => Markup;
};

export type Game<GameView, Held = string> = {
  title: string;
  blurb: string;
  cover: string[];
  presets: Record<string, string>; // a line on each
  levels?: Record<string, string>; // and on each bot, where the usual line will not do
  Board: (props: BoardProps<GameView, Held>) => Markup;
  narrate: (event: Event) => string | null; // to follow the name of the seat that did it
  outcome: (view: GameView, names: string[]) => string;
  goal: (view: GameView) => string; // who wins the match, and when
  isOut?: (view: GameView) => boolean; // of a match that goes on
  spoken?: (move: string, view: GameView) => string; // as the buttons word it
  lingers?: (before: GameView, after: GameView) => boolean;
};

export type Choice = {
  move: string;
  value: number;
  probability: number;
  error: number;
  win_chance: number | null;
  reason: string;
};
export type Advice = {
  value: number;
  exact: boolean;
  choices: Choice[];
  reason: string;
  unit: string;
  error: number | null;
  beliefs: Record<string, Record<string, number>>;
  continuation: [seat: number, move: string][];
};
export type Verdict = {
  turn: number;
  played: string;
  best: string;
  loss: number;
  forecast: number;
  advice: Advice;
  grade: string | null;
  theme: string | null;
};
