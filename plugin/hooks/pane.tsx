import type { EngineInterface, RenderElement, RenderInput } from "claude-code";
import { ask } from "./executable.ts";

export const PANE = "threads";
/** In a narrow terminal it would get a third of the height, too little for the threads and a page of items. */
export const PANE_ROWS = 20;

/** `item` is the id of the one that is open. */
const view = { page: 0, unfolded: false, item: "" };

export function resetPane(): void {
  Object.assign(view, { page: 0, unfolded: false, item: "" });
}

export async function drawPane($: EngineInterface, e: RenderInput<"Pane">): Promise<RenderElement> {
  const { Box, Button, Text } = $.ui.resolve(e);
  const opened = view.item && await drawItem($, e, view.item);
  if (opened) return opened;
  const size = { columns: e.props.bodyColumns - 2, rows: e.props.scroll?.bodyRows };
  const tree = await ask($, "mod-tree", { ...size, page: view.page, unfolded: `${view.unfolded}` });
  if (!tree) {
    return <Text>No threads to show. /thread-mind:init starts a project; `threadmind doctor` finds faults.</Text>;
  }
  return (
    <Box flexDirection="column" paddingX={1}>
      <Text bold wrap="truncate-end">{tree.title}</Text>
      {tree.rows.map(({ id, prefix, label, isActive, isOpen }) => (
        <Box key={`row-${id}`}>
          <Text dimColor>{prefix}</Text>
          <Button
            key={`thread-${id}`}
            plain
            label={label}
            dimColor={!isOpen}
            autoFocus={isActive || undefined}
            onPress={() => choose($, id)}
          />
          {isActive && (
            <Box marginLeft={1}>
              <Text color="green">← active</Text>
            </Box>
          )}
        </Box>
      ))}
      {tree.fold && (
        <Button
          key="fold"
          plain
          dimColor
          label={tree.fold}
          onPress={() => show($, { unfolded: !view.unfolded })}
        />
      )}
      {tree.items && <Text bold wrap="truncate-end">{tree.items.heading}</Text>}
      {tree.items?.lines.map(({ text, isGiven, id }, i) => (
        <Button
          key={`item-${i}`}
          plain
          label={text}
          dimColor={!isGiven}
          onPress={() => show($, { item: id })}
        />
      ))}
      {tree.items?.next && (
        <Button
          key="more"
          plain
          dimColor
          label={tree.items.next}
          onPress={() => show($, { page: view.page + 1 })}
        />
      )}
      <Text dimColor>{[...tree.remarks, "Tab moves · Enter chooses · Esc closes"].join("\n")}</Text>
    </Box>
  );
}

async function drawItem($: EngineInterface, e: RenderInput<"Pane">, id: string): Promise<RenderElement | undefined> {
  const { Box, Button, Text } = $.ui.resolve(e);
  const item = await ask($, "mod-item", { item: id });
  if (!item) return undefined;
  return (
    <Box flexDirection="column" paddingX={1}>
      <Box>
        <Button key="back" label="Back" autoFocus onPress={() => show($, { item: "" })} />
        {item.isRetractable && (
          <Box marginLeft={1}>
            <Button key="retract" label="Retract" onPress={() => retract($, id)} />
          </Box>
        )}
      </Box>
      <Text>{item.text}</Text>
    </Box>
  );
}

async function retract($: EngineInterface, id: string): Promise<void> {
  const reply = await ask($, "mod-instant", { prompt: `tm:retract ${id}` });
  await $.ui.close({ id: PANE });
  for (const line of (reply?.answer ?? "Could not retract it. `threadmind doctor` says why.").split("\n")) {
    $.ui.log(line);
  }
  show($, { item: "" });
}

function show($: EngineInterface, change: Partial<typeof view>): void {
  Object.assign(view, change);
  $.ui.invalidate("ui.render");
}

async function choose($: EngineInterface, thread: string): Promise<void> {
  const reply = await ask($, "mod-switch", { thread });
  await $.ui.close({ id: PANE });
  $.ui.log(reply?.message ?? `Could not switch to ${thread}. \`threadmind doctor\` says why.`);
  $.ui.invalidate("ui.render");
}
