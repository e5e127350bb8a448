# The one route that is not a REST resource. The others describe themselves, and are merged with this.
openapi: 3.1.0
paths:
  /api/orders:
    post:
      summary: Send orders, refunds and activity
      description: Answers once the events are on disk. Resending is safe.
      parameters:
        - name: source
          in: query
          schema: {type: string, enum: [import]}
      requestBody:
        required: true
        content:
          application/json:
            example: {order_id: A-1001, timestamp: now, user_id: u42, category: Food, amount: "12.60"}
          application/x-ndjson:
            example: '{"order_id":"A-1001","timestamp":"now","user_id":"u42","category":"Food","amount":12.60}'
      responses:
        "200":
          description: Nothing was refused
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OrdersAnswer"}
        "202":
          description: In a cluster, nothing was refused and Kafka has the events
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OrdersAnswer"}
        "422":
          description: Some events were refused, and the others are stored
          content:
            application/json:
              schema: {$ref: "#/components/schemas/OrdersAnswer"}
components:
  schemas:
    OrdersAnswer:
      type: object
      properties:
        accepted: {type: integer}
        duplicates: {type: integer}
        rejected:
          type: array
          items:
            type: object
            properties:
              line: {type: integer}
              order_id: {type: [string, "null"]}
              field: {type: string}
              message: {type: string}
        unlisted: {type: integer, description: How many more were refused than are listed}
