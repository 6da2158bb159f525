/** Playing a round: the felt, with the hand and the controls around it. */

export { BAR, type Layout, scaleOf } from "./layout";
export { banner, linkTrouble } from "./news";
export { reactTo } from "./reactions";
export { table } from "./table";
export { isAtTable, tableState } from "./table-state";
