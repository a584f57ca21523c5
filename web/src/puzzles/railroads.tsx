import { railroads, type Network, type RailroadsInput } from "../engine";
import { RAILROADS } from "../store/schemas";
import { Viewer } from "../store/viewer";
import { Button, Card, Fold, NumberField } from "../ui/controls";
import { Copyable } from "../ui/Copyable";
import { SimpleView } from "../ui/SimpleView";
import { counted } from "../ui/wording";
import { NetworkDrawing } from "./NetworkDrawing";

export const state = new Viewer<RailroadsInput, Network>("railroads", railroads, RAILROADS, "solution", 10);

const FIELDS = [
  ["width", "Width"],
  ["height", "Height"],
  ["trains", "Trains"],
] as const;

function Setup({ input, network }: { input: RailroadsInput; network: Network | null }) {
  const random =
    input.kind === "random"
      ? input
      : ({
          kind: "random",
          width: network?.width ?? 24,
          height: network?.height ?? 14,
          trains: network?.trains.length ?? 6,
          seed: 0,
        } as const);
  return (
    <Card title="Your world">
      <p class="hint">
        Every train needs track from its origin to its destination. Each swapped tile and each piece of track adds to
        the cost.
      </p>
      <div class="side-by-side">
        {FIELDS.map(([key, label]) => (
          <NumberField
            label={label}
            least={1}
            value={random[key]}
            onChange={(value) => value && state.pose({ ...random, [key]: value })}
          />
        ))}
      </div>
      {input.kind === "random" && (
        <NumberField label="Seed" value={input.seed} onChange={(seed) => state.pose({ ...random, seed: seed ?? 0 })} />
      )}
      <Button label="Another world" onClick={() => state.pose({ ...random, seed: random.seed + 1 })} />
      {network && (
        <Fold title="The world's file">
          <Copyable name="World" text={network.world} fileName="world.txt" />
        </Fold>
      )}
    </Card>
  );
}

export function View() {
  const [input, network] = [state.work.present.value!, state.shown.value];
  return (
    <SimpleView
      viewer={state}
      title={
        network ? `${network.width} × ${network.height}, with ${counted(network.trains.length, "train")}` : "Railroads"
      }
      prompt="Paste a world, or a solution"
      words={{ yes: "All trains run", no: "Trains stranded", unknown: "Not solved" }}
      answerName="Solution"
      scoreName="cost"
      setup={<Setup input={input} network={network} />}
      onText={(text) => state.openFirst({ kind: "file", text, solution: "" }, { ...input, solution: text })}
    >
      {network && <NetworkDrawing network={network} isLive={state.search.isRunning.value} />}
    </SimpleView>
  );
}
