import { Icon } from "./Icon";

export function Brand() {
  return (
    <h1 class="brand">
      <Icon name="tally" />
      Tallyboard
    </h1>
  );
}
