package io.tallyboard.core.window.engine;

import java.util.ArrayList;
import java.util.List;

/** What one event gives one key. It is filled anew for each, so nothing may keep it. */
final class Sample {
    static final int GUEST = -1;

    long time;
    int key;
    int user;
    long value;
    long gapMillis;
    final List<String> collected = new ArrayList<>();
}
