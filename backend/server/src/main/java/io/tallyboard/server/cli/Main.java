package io.tallyboard.server.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import io.tallyboard.files.table.FileProblem;
import io.tallyboard.server.node.StartRefused;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. Quarkus starts only for the commands that serve, so the others answer at once. */
@QuarkusMain
@Command(
        name = "tallyboard",
        description = "A self-hosted, real-time sales dashboard.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            DemoCommand.class,
            ServeCommand.class,
            ImportCommand.class,
            ReconcileCommand.class,
            ReplayCommand.class,
            ExportCommand.class,
            WindowCommand.class,
            LoadCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            RotateCommand.class,
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        CommandLine commandLine = new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler(Main::report);
        System.exit(commandLine.execute(args));
    }

    /** What the user can mend gets one line. Anything else is a fault of ours, and keeps its stack trace. */
    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        if (failure instanceof CommandFailed || failure instanceof StartRefused || failure instanceof FileProblem) {
            command.getErr().println("tallyboard: " + FilePrinter.printable(String.valueOf(failure.getMessage())));
            if (failure instanceof FileProblem problem && !problem.columns().isEmpty()) {
                command.getErr().println(FilePrinter.printable("Its columns: " + String.join(", ", problem.columns())));
            }
            return 1;
        }
        throw failure;
    }
}
