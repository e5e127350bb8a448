package io.tallyboard.server.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import io.tallyboard.files.table.FileProblem;
import io.tallyboard.server.node.StartRefused;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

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
                .registerConverter(Path.class, Main::path)
                .registerConverter(LocalDate.class, Main::day)
                .setParameterExceptionHandler(Main::reportUsage)
                .setExecutionExceptionHandler(Main::report);
        System.exit(commandLine.execute(args));
    }

    /** An empty path would be the working directory, which a script with an unset variable does not mean. */
    private static Path path(String text) {
        if (text.isEmpty()) {
            throw new TypeConversionException("the path is empty");
        }
        return Path.of(text);
    }

    private static LocalDate day(String text) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw new TypeConversionException("'" + text + "' is not a day such as 2026-11-11");
        }
    }

    /** The whole help would push the mistake off the screen, so only a bare {@code tallyboard} gets it. */
    private static int reportUsage(ParameterException mistake, String[] args) {
        CommandLine command = mistake.getCommandLine();
        if (args.length == 0) {
            command.usage(command.getErr());
        } else {
            command.getErr().println("tallyboard: " + FilePrinter.printable(String.valueOf(mistake.getMessage())));
            UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
            command.getErr()
                    .printf("See `%s --help`.%n", command.getCommandSpec().qualifiedName());
        }
        return ExitCode.USAGE;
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
