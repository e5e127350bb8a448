import { useSignal } from "@preact/signals";
import { translated } from "./preferences";

const CONFIRM_MS = 2000;
const copiedWord = translated("Copied", "已复制");

export function CopyButton({ label, text }: { label: string; text: () => string }) {
  const copied = useSignal(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      copied.value = true;
      setTimeout(() => {
        copied.value = false;
      }, CONFIRM_MS);
    } catch {
      // Browsers keep the clipboard from pages served without TLS, as a wall on an office network often is.
      prompt(label, text());
    }
  }

  return (
    <button type="button" class="button" onClick={copy} aria-live="polite">
      {copied.value ? copiedWord.value : label}
    </button>
  );
}
