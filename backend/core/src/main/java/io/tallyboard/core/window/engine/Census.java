package io.tallyboard.core.window.engine;

import java.util.BitSet;

/** A walk over an operator's state: roughly how much memory it takes, and which keys and users it still refers to. */
final class Census {
    final BitSet keys = new BitSet();
    final BitSet users = new BitSet();

    /** Listing users costs far more than counting them, so it is done only when their names are to be freed. */
    final boolean listsUsers;

    long tallies;
    long heapBytes;

    Census(boolean listsUsers) {
        this.listsUsers = listsUsers;
    }
}
