import type { JSX } from "preact";
import packUrl from "../generated/games.zlib?url";

/** One of the site's own files. */
export async function fetchAsset(url: string, what: string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${what} could not be fetched; go online, and reload`);
  return response;
}

/** The editor and the tools, which are fetched when they are first used. */
export function loadWorkshop(): Promise<typeof import("./workshop/pages")> {
  return import("./workshop/pages").catch(() => {
    throw new Error("the editor and its tools could not be fetched; go online, and reload");
  });
}

let pack: Uint8Array | undefined;

/** The bundled games, as a handheld has them. */
export async function bundledPack(): Promise<Uint8Array> {
  if (!pack) {
    const { body } = await fetchAsset(packUrl, "the games");
    const inflated = new Response(body?.pipeThrough(new DecompressionStream("deflate")));
    pack = new Uint8Array(await inflated.arrayBuffer());
  }
  return pack;
}

export function download(name: string, contents: Blob | Uint8Array | string): void {
  const blob = new Blob([contents as BlobPart], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface PickerProps {
  label: string;
  accept: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

/** A button that asks for files. */
export function FilePicker({ label, accept, multiple, onFiles }: PickerProps): JSX.Element {
  const take = (input: HTMLInputElement): void => {
    onFiles([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        accept={accept}
        multiple={multiple}
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}
