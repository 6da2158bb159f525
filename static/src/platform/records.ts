/** `Object.keys` and `Object.entries`, for a record whose keys have a type of their own. */

export const keysOf = <Name extends string>(record: Partial<Record<Name, unknown>>) =>
  Object.keys(record) as Name[];

export const entriesOf = <Name extends string, Value>(record: Partial<Record<Name, Value>>) =>
  Object.entries(record) as [Name, Value][];
