package io.tallyboard.server.access;

import java.util.List;
import java.util.regex.Pattern;

/** Who may call what. A route that is not named here is the admin's alone, so a new one cannot be left open. */
final class AccessRules {
    /** What a route asks for. The admin may do everything. */
    enum Need {
        NOTHING,
        VIEW,
        INGEST,
        ADMIN;

        boolean isMetBy(Role role) {
            return switch (this) {
                case NOTHING -> true;
                case VIEW -> role != Role.INGEST;
                case INGEST -> role != Role.VIEW;
                case ADMIN -> role == Role.ADMIN;
            };
        }
    }

    private record Rule(String method, Pattern path, Need need) {
        Rule(String method, String path, Need need) {
            this(method, Pattern.compile(path), need);
        }
    }

    private static final List<Rule> RULES = List.of(
            new Rule("POST", "/api/orders/?", Need.INGEST),
            new Rule("GET", "/api/imports/shop", Need.INGEST),
            new Rule("GET", "/api/(dashboard|summary|session|days/[^/]+)/?", Need.VIEW),
            new Rule("GET", "/ws/dashboard", Need.VIEW),
            // These show the view role pinned windows only.
            new Rule("GET", "/api/windows(/[^/]+/results)?/?", Need.VIEW),
            new Rule("GET", "/ws/windows/[^/]+", Need.VIEW),
            // Shops sign their deliveries instead.
            new Rule("POST", "/api/webhooks/(shopify|woocommerce)", Need.NOTHING),
            new Rule("POST", "/api/session", Need.NOTHING),
            new Rule("GET", "/q/health/(live|ready)", Need.NOTHING),
            // The pages hold no data.
            new Rule("GET", "/(admin/?)?(index\\.html)?|/assets/[\\w.-]+|/favicon\\.\\w+", Need.NOTHING));

    private AccessRules() {}

    static Need of(String method, String normalisedPath) {
        String asked = method.equals("HEAD") ? "GET" : method;
        for (Rule rule : RULES) {
            if (rule.method().equals(asked)
                    && rule.path().matcher(normalisedPath).matches()) {
                return rule.need();
            }
        }
        return Need.ADMIN;
    }
}
