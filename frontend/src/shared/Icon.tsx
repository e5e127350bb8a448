const EYE = "M2 12c2.5-4.5 6-7 10-7s7.5 2.5 10 7c-2.5 4.5-6 7-10 7s-7.5-2.5-10-7zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0";
const RING = "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0";

const PATHS = {
  tally: "M5.5 4v16M10 4v16M14.5 4v16M19 4v16M2 17l20.5-10",
  eye: EYE,
  eyeShut: `${EYE}M4 20 20 4`,
  contrast: `${RING}M12 3v18M12 9l5.5-4M12 14.5l8.5-6M12 20l9-6.5`,
  clock: `${RING}M12 7v5l3.5 2`,
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  sliders: "M4 7h9M17 7h3M15 4.5v5M4 17h3M11 17h9M9 14.5v5",
  play: "M8 5v14l11-7z",
  pause: "M8.5 5v14M15.5 5v14",
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1",
  next: "m9 5 7 7-7 7",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  pressed?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, pressed, onClick }: IconButtonProps) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} aria-pressed={pressed} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
