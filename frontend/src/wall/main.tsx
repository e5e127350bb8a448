import { render } from "preact";
import "../shared/base.css";
import { Gate } from "../shared/Gate";
import { Wall } from "./Wall";
import "./wall.css";

render(
  <Gate needs="view">
    <Wall />
  </Gate>,
  document.body,
);
