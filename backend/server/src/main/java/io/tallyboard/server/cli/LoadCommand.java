package io.tallyboard.server.cli;

import io.tallyboard.load.api.ServerApi;
import io.tallyboard.load.driver.LoadRun;
import io.tallyboard.load.driver.Plan;
import io.tallyboard.load.driver.Report;
import io.tallyboard.load.driver.ReportPrinter;
import io.tallyboard.load.driver.Scenario;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "load",
        description = {
            "Send made-up orders, time them, and check the server's figures against a recount.",
            "They go to a throw-away server, unless --url or --data names one. There they stay for good."
        },
        sortOptions = false)
final class LoadCommand implements Callable<Integer> {
    /** Enough for a server to start and its viewers to connect. */
    private static final long READY_SECONDS = 15;

    @Spec
    private CommandSpec command;

    @Mixin
    private LoadOptions options;

    @Mixin
    private ServerAccess access;

    @Option(names = "--json", description = "Print the report as JSON.")
    private boolean json;

    @Override
    public Integer call() throws InterruptedException {
        Plan plan = options.plan();
        try {
            ServerApi server = isServerNamed() ? namedServer() : throwAwayServer(plan);
            Report report = new LoadRun(server, plan, System.err::println).run();
            System.out.println(
                    json
                            ? ReportPrinter.json(report)
                            : ReportPrinter.text(report).stripTrailing());
            return report.verdict().exact() ? 0 : 1;
        } catch (IOException e) {
            throw new CommandFailed(String.valueOf(e.getMessage()));
        }
    }

    /** Orders cannot be deleted, so only the command line can aim at a server: never a default or a variable. */
    private boolean isServerNamed() {
        if (isGiven("--url")) {
            return true;
        }
        if (isGiven("--data") && access.hasUrl()) {
            throw new ParameterException(command.commandLine(), "TALLYBOARD_URL is set as well as --data; give --url");
        }
        if (isGiven("--token") && !isGiven("--data")) {
            throw new ParameterException(command.commandLine(), "--token needs --url");
        }
        return isGiven("--data");
    }

    private boolean isGiven(String option) {
        return command.commandLine().getParseResult().hasMatchedOption(option);
    }

    private ServerApi namedServer() {
        ServerApi server = access.api();
        System.err.println("Made-up orders will be stored for good at " + access.url());
        return server;
    }

    private static ServerApi throwAwayServer(Plan plan) throws IOException {
        ZoneId zone = plan.scenario() == Scenario.MIDNIGHT_PEAK
                ? plan.zoneWithMidnightAfter(Instant.now().plusSeconds(READY_SECONDS))
                : ZoneId.systemDefault();
        ThrowAwayServer server = ThrowAwayServer.start(zone);
        System.err.println("Started a throw-away server; watch it at " + server.viewLink());
        return new ServerApi(
                URI.create(server.running().url()), server.running().adminToken());
    }
}
