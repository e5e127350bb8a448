import { render } from "preact";
import "../shared/base.css";
import { Gate } from "../shared/Gate";
import { Admin } from "./Admin";
import "./admin.css";

render(
  <Gate needs="admin">
    <Admin />
  </Gate>,
  document.body,
);
