import { IconButton } from "./Icon";
import { toggleLanguage, toggleTheme } from "./preferences";
import { words } from "./words";

/** Theme and language, which every page offers. */
export function Switches() {
  return (
    <>
      <IconButton icon="contrast" label={words.value.switchTheme} onClick={toggleTheme} />
      <button type="button" class="icon-button" onClick={toggleLanguage}>
        {words.value.otherLanguage}
      </button>
    </>
  );
}
