# From the repository's root: docker build -f sdk-kubernetes/deploy/Dockerfile -t waybill-operator:0.1.0 .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN mvn --batch-mode --quiet --projects sdk-examples --also-make -Dquick -Dmaven.test.skip \
      package dependency:copy-dependencies -DincludeScope=runtime

FROM eclipse-temurin:17-jre
COPY --from=build /src/sdk-examples/target/sdk-examples-*.jar /src/sdk-examples/target/dependency/*.jar /app/lib/
USER 65534
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=66", "-XX:+ExitOnOutOfMemoryError", "-cp", "/app/lib/*", \
            "dev.waybill.examples.OperatorExample"]
