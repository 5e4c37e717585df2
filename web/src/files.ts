// Files that the user chooses, or drops on the page.

const MOST_BYTES = 100_000_000;

export type Take = (name: string, text: Promise<string>) => void;

/** Unlike `File.text`, a reader heeds the byte-order mark of UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) throw new Error(`the page reads files of up to ${MOST_BYTES / 1e6} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export function onFile(input: HTMLInputElement, take: Take): void {
  input.onchange = () => {
    const [file] = input.files ?? [];
    if (file) take(file.name, textOf(file));
    // The same file can then be chosen again, once it is mended.
    input.value = "";
  };
}

/** Left alone, the browser would leave the page to show the file. */
export function onDrop(take: Take): void {
  const hasFile = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    take(file.name, textOf(file));
  });
}
