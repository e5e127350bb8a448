package io.tallyboard.server.launch;

import io.tallyboard.server.access.Tokens;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.node.Host;
import io.tallyboard.server.node.ShopProfile;
import java.time.Clock;

/** What is settled before Quarkus starts, so that a mistake in it costs one plain line and no stack trace. */
record Launch(DataDirectory data, ShopProfile profile, Tokens tokens, Host host, Clock clock) {}
