export interface Schema {
  type?: string;
  description?: string;
  enum?: string[];
  properties?: Record<string, Schema | undefined>;
  items?: Schema;
  anyOf?: Schema[];
}

/** For a client that refuses a call which doesn't fit: it tells a model as much, but lets a careless form through. */
export function loosened({ type, description, enum: values = [], properties, items }: Schema): Schema {
  if (items) return { description, anyOf: [{ type, items: loosened(items) }, { type: items.type }] };
  const isListed = values.every((value) => description?.includes(value));
  return {
    type,
    description: isListed ? description : `${values.join(", ")}. ${description ?? ""}`.trim(),
    properties: properties &&
      Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, loosened(each!)])),
  };
}
