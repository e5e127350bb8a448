package io.tallyboard.server.cluster;

import io.tallyboard.core.json.Json;
import io.tallyboard.core.shard.Question;
import io.tallyboard.server.cluster.broker.Backlog;
import io.tallyboard.server.node.NodeStatus;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** The cluster as the admin sees it, and the call by which its nodes ask each other. */
@Path("/api/cluster")
@Produces(MediaType.APPLICATION_JSON)
public class ClusterResource {
    /** The owners are the addresses of the shards' nodes, by shard number. */
    public record Overview(
            int shards, Map<Integer, String> owners, boolean leads, Backlog backlog, NodeStatus status) {}

    private final Shards shards;

    ClusterResource(Shards shards) {
        this.shards = shards;
    }

    @GET
    @Operation(summary = "Which node has which shard, and what waits in Kafka")
    public Overview overview() throws InterruptedException {
        ClusterShards cluster = cluster();
        Map<Integer, String> owners = new TreeMap<>();
        cluster.owners().forEach((shard, node) -> owners.put(shard, node.host() + ":" + node.port()));
        return new Overview(cluster.count(), owners, cluster.leads(), cluster.measureBacklog(), cluster.status());
    }

    @POST
    @Path("/answers")
    @Operation(hidden = true)
    public CompletionStage<byte[]> answers(
            @QueryParam("question") @Nullable String type,
            @QueryParam("shard") List<Integer> numbers,
            @QueryParam("settings") long settingsPosition,
            byte[] question) {
        return cluster().answer(read(type, question), numbers, settingsPosition).thenApply(Json::write);
    }

    private ClusterShards cluster() {
        if (shards instanceof ClusterShards cluster) {
            return cluster;
        }
        throw new Problem(404, "This server was started without --kafka.");
    }

    /** The class is not initialised, let alone made, unless it is one of our own questions. */
    private static Question<?> read(@Nullable String type, byte[] json) {
        try {
            if (type == null || !type.startsWith("io.tallyboard.")) {
                throw new ClassNotFoundException();
            }
            Class<?> named = Class.forName(type, false, ClusterResource.class.getClassLoader());
            return Json.MAPPER.readValue(json, named.asSubclass(Question.class));
        } catch (ClassNotFoundException | ClassCastException e) {
            throw Problem.invalid("question", "is not one that this node knows; do all nodes run the same version?");
        } catch (IOException e) {
            throw Problem.invalid("body", "is not that question; do all nodes run the same version?");
        }
    }
}
