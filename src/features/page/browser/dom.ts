export type Child = Node | string | false | undefined;

/** An element, named as `tag.class`. A string among its children becomes a text node, and so is never read as HTML. */
export function element(name: string, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag!);
  made.classList.add(...classes);
  for (const child of children) if (child) made.append(child);
  return made;
}

export function withAttributes<E extends HTMLElement>(target: E, attributes: Record<string, string>): E {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

export function button(name: string, onPress: () => void, ...children: Child[]): HTMLElement {
  const made = element(`button.${name}`, ...children);
  made.addEventListener("click", onPress);
  return made;
}

/** A group of these is one stop for the Tab key, and the arrow keys move within it. */
export function radio(name: string, isChecked: boolean, onChoose: () => void): HTMLInputElement {
  const input = Object.assign(document.createElement("input"), { type: "radio", name, defaultChecked: isChecked });
  input.addEventListener("change", onChoose);
  return input;
}
