package io.tallyboard.server.access;

import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.server.core.CurrentRequestManager;
import org.jboss.resteasy.reactive.server.mapping.RuntimeResource;
import org.jboss.resteasy.reactive.server.mapping.URITemplate;
import org.jboss.resteasy.reactive.server.util.RuntimeResourceVisitor;
import org.jspecify.annotations.Nullable;

/** What this server answers and who may ask, read from the running routers: for audits, and for a proxy's rules. */
@Singleton
@Path("/api/routes")
public class RouteResource {
    public record Route(String method, String path, String needs) {}

    public record Routes(List<Route> routes) {}

    private volatile @Nullable Router router;

    void remember(@Observes Router installed) {
        router = installed;
    }

    @GET
    @Operation(summary = "Every route, with the token that it needs")
    public Routes list() {
        List<Route> routes = new ArrayList<>();
        addResources(routes);
        addSocketsAndMounts(routes);
        return new Routes(routes.stream()
                .distinct()
                .sorted(Comparator.comparing(Route::path).thenComparing(Route::method))
                .toList());
    }

    private static void addResources(List<Route> routes) {
        RuntimeResourceVisitor.visitRuntimeResources(
                "", CurrentRequestManager.get().getDeployment().getClassMappers(), new RuntimeResourceVisitor() {
                    @Override
                    public void visitRuntimeResource(String method, String fullPath, RuntimeResource resource) {
                        String path = templateOf(resource.getClassPath()) + "/" + templateOf(resource.getPath());
                        routes.add(route(method, path.replaceAll("/+", "/").replaceFirst("(?<=.)/$", "")));
                    }
                });
    }

    private void addSocketsAndMounts(List<Route> routes) {
        for (io.vertx.ext.web.Route route : Objects.requireNonNull(router).getRoutes()) {
            if (route.getPath() != null) {
                String path = route.getPath().replaceAll(":(\\w+)", "{$1}");
                Set<HttpMethod> methods = Objects.requireNonNullElse(route.methods(), Set.of(HttpMethod.GET));
                methods.forEach(method -> routes.add(route(method.name(), path)));
            }
        }
    }

    private static String templateOf(@Nullable URITemplate path) {
        return path == null ? "" : path.template;
    }

    private static Route route(String method, String path) {
        return new Route(method, path, AccessRules.of(method, path).name().toLowerCase(Locale.ROOT));
    }
}
