package io.tallyboard.core.event;

/**
 * The packed form of one event. The ledger stores it, so it is part of the data format.
 *
 * <pre>
 * int32 size of the row    byte flags    int64 time    int64 time of receipt    [int64 version]
 * text order id    text event id    text user id
 * varint lines, each:      text category    text product    varint quantity    varint amount
 * varint attributes, each: text name    byte kind    text value
 * </pre>
 *
 * A text is its length as a varint, then UTF-8; an absent one is empty.
 */
final class Row {
    static final int FLAGS_AT = 4;
    static final int TIME_AT = 5;
    static final int RECEIVED_AT = 13;
    static final int VERSION_AT = 21;

    static final int TYPE_MASK = 0b11;
    static final int SOURCE_SHIFT = 2;
    static final int SOURCE_MASK = 0b11 << SOURCE_SHIFT;
    static final int HAS_VERSION = 1 << 4;
    static final int TIMED_NOW = 1 << 5;
    static final int RETRACTION = 1 << 6;
    static final int EDIT = 1 << 7;

    static final byte TEXT = 0;
    static final byte NUMBER = 1;
    static final byte BOOLEAN = 2;

    private Row() {}
}
