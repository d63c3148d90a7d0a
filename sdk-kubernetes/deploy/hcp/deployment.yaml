# Two replicas of the app.terraform.io controllers, one at work and one standing by, for the namespace that they are in.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: waybill-hcp
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: waybill-hcp}
  template:
    metadata:
      labels: {app.kubernetes.io/name: waybill-hcp}
    spec:
      serviceAccountName: waybill-hcp
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: operator
          # Built as docs/command.md says.
          image: waybill-operator:0.1.0
          args:
            - --in-cluster
            - --only=hcp
            - --tfe=https://app.terraform.io
            - --namespace=$(NAMESPACE)
            - --lease=waybill-hcp
            - --port=8080
          env:
            - name: NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
          ports:
            - {name: metrics, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 20
            failureThreshold: 6
          resources:
            requests: {cpu: 100m, memory: 384Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # A Module's configuration is packed here before it is uploaded.
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
