import type { EngineInterface, PluginOptions, RenderElement, RenderInput } from "claude-code";
import { ask } from "./executable.ts";
import { commandUnderWay, saveThen } from "./leaving.ts";
import { percentToShow } from "./usage.ts";

/** The row above the prompt, or nothing while there is room in the window. */
export async function drawButtons(
  $: EngineInterface,
  e: RenderInput<"AbovePrompt">,
  options: PluginOptions,
): Promise<RenderElement | undefined> {
  const percent = e.props.hasSurvey ? undefined : await percentToShow($, options);
  if (percent === undefined) return undefined;
  const { Box, Button, Text } = $.ui.resolve(e);
  const command = commandUnderWay();
  if (command) return <Text dimColor>{`context at ${percent}% usage, /${command} is on its way`}</Text>;

  const label = `context at ${percent}% usage, click to compact`;
  const canSave = await ask($, "mod-status") !== undefined;
  return (
    <Box columnGap={2} flexWrap="wrap">
      <Button key="compact" hotkey="c" autoFocus label={label} onPress={() => saveThen($, "compact")} />
      {canSave && (
        <Button
          key="clear"
          hotkey="s"
          dimColor
          label="save, then /clear"
          onPress={() => saveThen($, "clear")}
        />
      )}
    </Box>
  );
}
