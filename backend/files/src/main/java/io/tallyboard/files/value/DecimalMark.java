package io.tallyboard.files.value;

/** What stands between a number's whole part and its fraction. The other one may separate thousands. */
public enum DecimalMark {
    POINT,
    COMMA;

    static DecimalMark of(char mark) {
        return mark == '.' ? POINT : COMMA;
    }

    DecimalMark other() {
        return this == POINT ? COMMA : POINT;
    }
}
