/** A room before the deal. */

export { lobby } from "./lobby";
export { namePlate, swappingTable, teamPin } from "./lobby-table";
